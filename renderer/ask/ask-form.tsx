import { useQuery } from '@tanstack/react-query';
import { History, UserRound } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { call } from '../bridge/calls.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Menu } from '../ui/menu.tsx';
import { inBackground } from '../ui/messages.tsx';
import { type Mode, openSaved, SAVED_ANSWERS, type Scope, submit, useAsk } from './ask.ts';

const WORDS = {
  ask: { label: 'Question', verb: 'Ask', example: 'What did the interviewees say about the flood?' },
  verify: { label: 'Script', verb: 'Check', example: 'Paste a line, or a whole voice-over script' },
};
const MOST_LISTED = 30;

const set = useAsk.setState;

function SavedAnswers() {
  const { data = [] } = useQuery({ queryKey: SAVED_ANSWERS, queryFn: () => call('listAnswers', {}) });
  const items = data
    .slice(0, MOST_LISTED)
    .map(({ id, question }) => ({ label: question, run: () => inBackground(openSaved(id)) }));
  return (
    <Menu items={items}>
      <IconButton icon={History} label="Saved answers" disabled={items.length === 0} />
    </Menu>
  );
}

export function AskForm() {
  const { mode, drafts, scope, persona, working } = useAsk();
  const { label, verb, example } = WORDS[mode];
  // A script has line breaks, and a question has none.
  function onKeyDown(event: KeyboardEvent) {
    const sends = mode === 'ask' ? !event.shiftKey : event.ctrlKey || event.metaKey;
    if (event.key !== 'Enter' || !sends || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }
  return (
    <div className="ask-form stack">
      <div className="row">
        <textarea
          className="field grow"
          data-first-focus
          aria-label={label}
          placeholder={example}
          value={drafts[mode]}
          onChange={({ target }) => set({ drafts: { ...drafts, [mode]: target.value } })}
          onKeyDown={onKeyDown}
        />
        {working ? (
          <Button onClick={working.stop}>Stop</Button>
        ) : (
          <Button look="primary" disabled={drafts[mode].trim() === ''} onClick={() => submit()}>
            {verb}
          </Button>
        )}
      </div>
      {mode === 'ask' && persona !== undefined && (
        <input
          className="field"
          aria-label="Who is asking, and why"
          placeholder="Who is asking, and why: a reporter looking into the cost of repairs"
          value={persona}
          onChange={({ target }) => set({ persona: target.value })}
          onKeyDown={onKeyDown}
        />
      )}
      <div className="row">
        <select
          className="field"
          aria-label="Task"
          value={mode}
          disabled={working !== undefined}
          onChange={({ target }) => set({ mode: target.value as Mode, failure: undefined })}
        >
          <option value="ask">Ask a question</option>
          <option value="verify">Check a script</option>
        </select>
        <select
          className="field"
          aria-label="Footage"
          value={scope}
          onChange={({ target }) => set({ scope: target.value as Scope })}
        >
          <option value="library">Whole library</option>
          <option value="player">File in the player</option>
          <option value="cut">Files in the cut list</option>
        </select>
        {mode === 'ask' && (
          <div className="tools">
            <IconButton
              icon={UserRound}
              label="Say who is asking"
              aria-pressed={persona !== undefined}
              onClick={() => set({ persona: persona === undefined ? '' : undefined })}
            />
            <SavedAnswers />
          </div>
        )}
      </div>
    </div>
  );
}
