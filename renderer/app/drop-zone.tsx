import { FolderPlus } from 'lucide-react';
import { useEffect, useState } from 'react';
import { addPaths } from '../library/library.ts';
import { findLikeImage } from '../results/open-item.ts';
import { inBackground } from '../ui/messages.tsx';

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;
const isOverSearch = (event: DragEvent) => (event.target as Element).closest('.search-box') !== null;

/** Footage dropped anywhere is added. A picture dropped on the search box is searched by. */
export function DropZone() {
  const [message, setMessage] = useState<string>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    // A clip that is on its way out of the window is a file too, and must not be added if it falls short.
    let own = false;
    addEventListener('dragstart', () => (own = true), { signal, capture: true });
    addEventListener('pointerout', ({ buttons }) => (own &&= buttons > 0), { signal });
    const onDragOver = (event: DragEvent) => {
      if (own || !carriesFiles(event)) return;
      event.preventDefault();
      setMessage(
        isOverSearch(event) ? 'Drop a picture to find others like it' : 'Drop to add to the library',
      );
    };
    const onDrop = (event: DragEvent) => {
      setMessage(undefined);
      if (own || !carriesFiles(event)) return;
      event.preventDefault();
      const paths = [...event.dataTransfer!.files].map((file) => window.rushes.pathOf(file)).filter(Boolean);
      if (paths[0] && isOverSearch(event)) findLikeImage(paths[0]);
      else inBackground(addPaths(paths));
    };
    addEventListener('dragover', onDragOver, { signal });
    addEventListener('dragleave', (event) => event.relatedTarget ?? setMessage(undefined), { signal });
    addEventListener('drop', onDrop, { signal });
    return () => controller.abort();
  }, []);
  return (
    message && (
      <div className="drop-zone" role="status">
        <FolderPlus />
        {message}
      </div>
    )
  );
}
