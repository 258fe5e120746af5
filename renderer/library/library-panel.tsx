import { clsx } from 'clsx';
import { FolderPlus, Search, Star, X } from 'lucide-react';
import { ActionButton } from '../app/action-button.tsx';
import { isSameSearch, toggleSaved, useSavedSearches } from '../search/saved-searches.ts';
import { ask, useSearch } from '../search/search.ts';
import { inBackground } from '../ui/messages.tsx';
import { FolderList } from './folder-list.tsx';
import { IndexingStatus } from './indexing-status.tsx';

function SavedSearches() {
  const saved = useSavedSearches();
  const current = useSearch((search) => saved.findIndex((other) => isSameSearch(other, search)));
  if (saved.length === 0) return null;
  return (
    <>
      <h3 className="heading row">
        <Star />
        Saved searches
      </h3>
      <ul>
        {saved.map((search, index) => (
          <li key={index} className={clsx('place saved', { current: index === current })}>
            <span className="twist" />
            <button
              className="row grow"
              title={search.query}
              onClick={() => ask({ channels: undefined, example: undefined, ...search })}
            >
              <Search className="faint" />
              <span className="clipped">{search.query}</span>
            </button>
            <button
              className="twist forget"
              aria-label={`Forget ${search.query}`}
              onClick={() => inBackground(toggleSaved(search))}
            >
              <X />
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function LibraryPanel() {
  return (
    <nav id="library" className="panel library" aria-label="Library">
      <div className="bar">
        <h2 className="grow">Library</h2>
        <ActionButton action="addFolder" icon={FolderPlus} />
      </div>
      <div className="scroller">
        <FolderList />
        <SavedSearches />
      </div>
      <IndexingStatus />
    </nav>
  );
}
