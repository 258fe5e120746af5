import { clsx } from 'clsx';
import { ChevronDown, ChevronRight, File, Film, Folder, HardDrive, Link, Trash2, Unplug } from 'lucide-react';
import { useState } from 'react';
import type { SourceStatus } from '../../main/library/status.ts';
import type { FilterChoices } from '../../main/search/filter-choices.ts';
import { changeFilters, useFilterChoices } from '../search/filters.ts';
import { useSearch } from '../search/search.ts';
import { Button } from '../ui/button.tsx';
import { askToConfirm } from '../ui/dialog.tsx';
import { type MenuItem, RightClickMenu } from '../ui/menu.tsx';
import { inBackground } from '../ui/messages.tsx';
import { revealItem } from '../ui/reveal.ts';
import { counted, nameOf } from '../ui/words.ts';
import { relink, removeFromLibrary, useLibrary } from './library.ts';

type Folders = FilterChoices['folders'];

const parentOf = (path: string) => path.slice(0, -nameOf(path).length - 1);

function menuOf(path: string, files: number, online: boolean): MenuItem[] {
  const remove = () => {
    changeFilters({ in: undefined });
    inBackground(removeFromLibrary(path));
  };
  const explanation = `What was indexed of its ${counted(files, 'file')} will be forgotten. Nothing is deleted from the disk, and cut lists keep their clips.`;
  return [
    online ? revealItem(path) : { label: 'Relink…', icon: Link, run: () => inBackground(relink()) },
    {
      label: 'Remove from library…',
      icon: Trash2,
      startsGroup: true,
      run: () => askToConfirm(`Remove “${nameOf(path)}” from the library?`, explanation, 'Remove', remove),
    },
  ];
}

interface PlaceProps extends Pick<SourceStatus, 'path' | 'files' | 'online'> {
  /** Every folder, by its parent. */
  tree: Map<string, Folders>;
  depth: number;
  startsOpen?: boolean;
}

function Place({ path, files, online, tree, depth, startsOpen = false }: PlaceProps) {
  const chosen = useSearch((search) => search.filters.in?.[0] === path);
  const [open = startsOpen, setOpen] = useState<boolean>();
  const within = tree.get(path) ?? [];
  const isFile = files === 1 && /\.\w{2,4}$/.test(path);
  const Icon = online ? (isFile ? File : Folder) : Unplug;
  return (
    <li>
      <RightClickMenu items={menuOf(path, files, online)}>
        <div className={clsx('place', { chosen })} style={{ paddingLeft: 12 * depth }}>
          {within.length > 0 ? (
            <button
              className="twist"
              aria-label={`Folders in ${nameOf(path)}`}
              aria-expanded={open}
              onClick={() => setOpen(!open)}
            >
              {open ? <ChevronDown /> : <ChevronRight />}
            </button>
          ) : (
            <span className="twist" />
          )}
          <button
            className="row grow"
            title={path}
            aria-current={chosen}
            onClick={() => changeFilters({ in: [path] })}
          >
            <Icon className={online ? 'faint' : 'danger'} />
            <span className="grow clipped">{nameOf(path)}</span>
            <span className="faint numeric fixed">{files.toLocaleString('en')}</span>
          </button>
        </div>
      </RightClickMenu>
      {!online && depth === 0 && (
        <div className="offline-note row">
          <span className="grow faint">Offline</span>
          <Button aria-label={`Relink ${nameOf(path)}`} onClick={() => inBackground(relink())}>
            Relink…
          </Button>
        </div>
      )}
      {open && within.length > 0 && (
        <ul>
          {within.map((folder) => (
            <Place key={folder.path} {...folder} online={online} tree={tree} depth={depth + 1} />
          ))}
        </ul>
      )}
    </li>
  );
}

export function FolderList() {
  const status = useLibrary((library) => library.status!);
  const everything = useSearch((search) => !search.filters.in);
  const { folders = [], tutorials = [] } = useFilterChoices() ?? {};
  const tree = Map.groupBy(folders, ({ path }) => parentOf(path));
  // Tutorials are indexed like footage, but belong to the Guide.
  const shelved = tutorials.flat();
  const sources = status.sources
    .filter(({ path }) => !shelved.some((tutorial) => tutorial.path === path))
    .map((source) => ({
      ...source,
      files: source.files - shelved.filter((tutorial) => tutorial.source === source.path).length,
    }));
  const total = status.assets - tutorials.length;
  const drives = [...Map.groupBy(sources, ({ drive }) => drive ?? 'This computer')];
  return (
    <>
      <div className={clsx('place', { chosen: everything })}>
        <span className="twist" />
        <button
          className="row grow"
          aria-current={everything}
          data-first-focus
          onClick={() => changeFilters({ in: undefined })}
        >
          <Film className="faint" />
          <span className="grow clipped">All footage</span>
          <span className="faint numeric fixed">{total.toLocaleString('en')}</span>
        </button>
      </div>
      {drives.map(([drive, places]) => (
        <div key={drive}>
          <h3 className="heading row">
            <HardDrive />
            <span className="clipped">{drive}</span>
          </h3>
          <ul>
            {places.map(({ path, files, online }) => (
              <Place
                key={path}
                {...{ path, files, online, tree }}
                depth={0}
                startsOpen={sources.length === 1}
              />
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}
