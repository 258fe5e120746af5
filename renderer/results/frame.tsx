import { Folder, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { changeFilters, lookInEverything } from '../search/filters.ts';
import { useSearch } from '../search/search.ts';
import { Button } from '../ui/button.tsx';
import { nameOf } from '../ui/words.ts';

export const lookEverywhere = <Button onClick={lookInEverything}>Look in everything</Button>;

/** The bar over the cards: what they are, and the folder that they are kept to. */
export function Frame({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  const folder = useSearch((search) => search.filters.in?.[0]);
  return (
    <>
      <div className="bar">
        <h2 className="fixed numeric" aria-live="polite">
          {title}
        </h2>
        {folder && (
          <Button
            className="scope"
            icon={Folder}
            title={folder}
            aria-label={`Look beyond ${nameOf(folder)}`}
            onClick={() => changeFilters({ in: undefined })}
          >
            <span className="clipped">{nameOf(folder)}</span>
            <X />
          </Button>
        )}
        <span className="grow" />
        <div className="tools">{tools}</div>
      </div>
      {children}
    </>
  );
}
