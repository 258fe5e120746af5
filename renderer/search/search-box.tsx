import { History, ScanSearch, Search, Star, X } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { ActionButton } from '../app/action-button.tsx';
import { perform } from '../app/perform.ts';
import { useRemembered } from '../app/session.ts';
import { IconButton } from '../ui/button.tsx';
import { Shortcut } from '../ui/keys.tsx';
import { Spinner } from '../ui/states.tsx';
import { isSameSearch, useSavedSearches } from './saved-searches.ts';
import { ask, isAsking, keepAsRecent, useSearch } from './search.ts';

const clear = () => ask({ query: '', example: undefined });

export function SearchBox() {
  const search = useSearch();
  const { query, example, busy } = search;
  const recent = useRemembered((state) => state.recentSearches);
  const saved = useSavedSearches().some((other) => isSameSearch(other, search));
  /** The recent search that the arrow keys are on: -1 for none yet, and undefined while the list is shut. */
  const [place, setPlace] = useState<number>();
  const listing = place !== undefined && !isAsking(search) && recent.length > 0;

  function choose(text: string) {
    setPlace(undefined);
    ask({ query: text });
    keepAsRecent();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || event.ctrlKey || event.metaKey) return;
    const { key } = event;
    if (key === 'Escape' && listing) setPlace(undefined);
    else if (key === 'Escape' && isAsking(search)) clear();
    else if ((key === 'Backspace' || key === 'Delete') && example) clear();
    else if (key === 'Enter' && listing && place >= 0) choose(recent[place]!);
    else if (key === 'ArrowUp' && listing) setPlace(Math.max(-1, place - 1));
    else if (key === 'ArrowDown' && !isAsking(search) && recent.length > 0) {
      setPlace(Math.min(recent.length - 1, (place ?? -1) + 1));
    } else if (key === 'Enter' || key === 'ArrowDown' || key === 'Escape') {
      keepAsRecent();
      perform('focusResults');
    } else return;
    event.preventDefault();
  }

  return (
    <div className="search-box" role="search">
      {busy ? <Spinner /> : <Search />}
      {example && (
        <span className="badge row">
          <ScanSearch />
          <span className="clipped">Like {example.label}</span>
        </span>
      )}
      <input
        id="search"
        className="grow"
        role="combobox"
        aria-label="Search"
        aria-expanded={listing}
        aria-controls={listing ? 'recent-searches' : undefined}
        aria-activedescendant={listing && place >= 0 ? `recent-${place}` : undefined}
        placeholder={example ? '' : 'Describe a shot, a sound, or something that was said'}
        value={query}
        autoFocus
        onChange={({ target }) => ask({ query: target.value, example: undefined }, { typing: true })}
        onClick={() => setPlace(-1)}
        onBlur={() => setPlace(undefined)}
        onKeyDown={onKeyDown}
      />
      <div className="tools">
        {query.trim() !== '' && <ActionButton action="saveSearch" icon={Star} aria-pressed={saved} />}
        {isAsking(search) ? (
          <IconButton label="Clear search" icon={X} onClick={clear} />
        ) : (
          <Shortcut action="focusSearch" />
        )}
      </div>
      {listing && (
        <ul id="recent-searches" className="menu" role="listbox" aria-label="Recent searches">
          {recent.map((text, index) => (
            <li
              key={text}
              id={`recent-${index}`}
              className="menu-item"
              role="option"
              aria-selected={index === place}
              onPointerMove={() => setPlace(index)}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => choose(text)}
            >
              <History />
              <span className="clipped">{text}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
