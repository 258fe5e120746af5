import { ChevronDown, FileJson, FileText, ListVideo, Trash2 } from 'lucide-react';
import { call, desktop } from '../bridge/calls.ts';
import { openCutList } from '../cut-list/cut-list.ts';
import { Button } from '../ui/button.tsx';
import { askToConfirm } from '../ui/dialog.tsx';
import { Menu } from '../ui/menu.tsx';
import { inBackground } from '../ui/messages.tsx';
import { tellWritten } from '../ui/reveal.ts';
import { counted, nameOf } from '../ui/words.ts';
import { refreshSaved, type ShownAnswer, useAsk } from './ask.ts';
import { Citations } from './citations.tsx';

async function exportAs(id: number, question: string, extension: string, kind: string): Promise<void> {
  const path = await desktop('chooseDestination', {
    name: question.replace(/\W+$/, '').slice(0, 60),
    extension,
    kind,
  });
  if (!path) return;
  await call('exportAnswer', { id, path });
  tellWritten(path);
}

async function makeCutList(id: number): Promise<void> {
  await openCutList((await call('createCut', await call('cutOfAnswer', { id }))).id);
}

async function remove(id: number): Promise<void> {
  await call('deleteAnswer', { id });
  useAsk.setState({ answer: undefined });
  await refreshSaved();
}

function AnswerMenu({ id, question }: { id: number; question: string }) {
  const items = [
    { label: 'As a new cut list', icon: ListVideo, run: () => inBackground(makeCutList(id)) },
    {
      label: 'As Markdown…',
      icon: FileText,
      run: () => inBackground(exportAs(id, question, 'md', 'Markdown')),
    },
    {
      label: 'As MAGMaR JSON Lines…',
      icon: FileJson,
      run: () => inBackground(exportAs(id, question, 'jsonl', 'JSON Lines')),
    },
    {
      label: 'Delete answer…',
      icon: Trash2,
      startsGroup: true,
      run: () => askToConfirm('Delete this answer?', question, 'Delete', () => inBackground(remove(id))),
    },
  ];
  return (
    <Menu items={items}>
      <Button look="quiet">
        Use answer <ChevronDown />
      </Button>
    </Menu>
  );
}

export function AnswerView({
  answer: { id, question, model, statements, dropped },
}: {
  answer: ShownAnswer;
}) {
  return (
    <>
      {id !== undefined && (
        <div className="row">
          <span className="grow clipped faint">
            {model ? `Written by ${model}, and checked` : 'In the footage’s own words'}
          </span>
          <AnswerMenu id={id} question={question} />
        </div>
      )}
      {statements.length > 0 && (
        <ol className="statements" aria-label="Statements">
          {statements.map(({ text, citations, disagreesWith }, n) => (
            <li key={n}>
              <p className="selectable" dir="auto">
                {text}
                {disagreesWith.length > 0 && (
                  <strong className="verdict contradicted">
                    {' '}
                    Disagrees with {disagreesWith.map((other) => other + 1).join(', ')}
                  </strong>
                )}
              </p>
              <Citations citations={citations} note={text} />
            </li>
          ))}
        </ol>
      )}
      {dropped.length > 0 && (
        <details className="dropped">
          <summary className="faint">{counted(dropped.length, 'claim')} did not pass the check</summary>
          <ul className="stack selectable">
            {dropped.map(({ text, file, reason }, n) => (
              <li key={n}>
                <s className="soft">{text}</s>
                <p className="faint">
                  {nameOf(file)}: {reason}
                </p>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
