import { isAsking, useSearch } from '../search/search.ts';
import { Browsing } from './browsing.tsx';
import { Searching } from './searching.tsx';

export function ResultsPanel() {
  const asking = useSearch(isAsking);
  return (
    <section id="results" className="panel" aria-label="Results" tabIndex={-1}>
      {asking ? <Searching /> : <Browsing />}
    </section>
  );
}
