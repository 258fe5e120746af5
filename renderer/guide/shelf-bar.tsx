import { Ellipsis, Eye, PictureInPicture2 } from 'lucide-react';
import { ActionButton } from '../app/action-button.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { askToConfirm, showDialog } from '../ui/dialog.tsx';
import { Menu, type MenuItem } from '../ui/menu.tsx';
import { inBackground } from '../ui/messages.tsx';
import {
  chooseTutorials,
  chooseWork,
  editSteps,
  exportGuide,
  openTutorial,
  removeTutorial,
  type Tutorial,
  useGuide,
} from './guide.ts';
import { PasteDialog } from './paste-dialog.tsx';
import { WatchDialog } from './watch-controls.tsx';

function itemsFor({ id, title, media }: Tutorial, hasSteps: boolean): MenuItem[] {
  const item = (label: string, work: () => Promise<unknown>, more: Partial<MenuItem> = {}): MenuItem => ({
    label,
    run: () => inBackground(work()),
    disabled: !hasSteps,
    ...more,
  });
  const confirmed =
    (question: string, explanation: string, verb: string, work: () => Promise<unknown>) => () =>
      askToConfirm(question, explanation, verb, () => inBackground(work()));
  return [
    item('Add tutorials…', chooseTutorials, { disabled: false }),
    { label: 'Paste a written guide…', run: () => showDialog(<PasteDialog />) },
    item('Place a screenshot or recording of my work…', () => chooseWork(false), { startsGroup: true }),
    item('Find the tutorial that fits my work…', () => chooseWork(true), { disabled: false }),
    item('Export as Markdown…', () => exportGuide('markdown'), { startsGroup: true }),
    item('Export as markers…', () => exportGuide('markers'), { disabled: !hasSteps || !media }),
    item('Write titles with the language model', () => openTutorial(id, { reword: true }), {
      startsGroup: true,
    }),
    {
      label: 'Reset the steps…',
      run: confirmed(
        'Reset the steps?',
        'Your edits to them and your progress are dropped.',
        'Reset',
        editSteps,
      ),
    },
    {
      label: 'Remove from the shelf…',
      run: confirmed(`Remove ${title}?`, 'Your edits go with it. Its file is untouched.', 'Remove', () =>
        removeTutorial(id),
      ),
    },
  ];
}

export function ShelfBar({ tutorial }: { tutorial: Tutorial }) {
  const shelf = useGuide((state) => state.shelf);
  const hasSteps = useGuide(({ steps }) => Boolean(steps?.length));
  return (
    <div className="bar">
      <select
        className="field grow"
        aria-label="Tutorial"
        value={tutorial.id}
        onChange={({ target }) => inBackground(openTutorial(Number(target.value)))}
      >
        {shelf.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
      <div className="tools">
        <IconButton
          icon={Eye}
          label="Watch a window…"
          disabled={!hasSteps}
          onClick={() => showDialog(<WatchDialog />)}
        />
        <ActionButton action="smallGuide" icon={PictureInPicture2} />
        <Menu items={itemsFor(tutorial, hasSteps)}>
          <Button look="quiet" className="icon" icon={Ellipsis} aria-label="More for tutorials" />
        </Menu>
      </div>
    </div>
  );
}
