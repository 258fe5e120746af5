import { useMutation, useQuery } from '@tanstack/react-query';
import prettyBytes from 'pretty-bytes';
import { useRef, useState } from 'react';
import type { InputOf, ResultOf } from '../../main/api/commands.ts';
import type { Progress } from '../../main/base/job.ts';
import type { LanguageChoice } from '../../main/base/language-choice.ts';
import { queries } from '../app/queries.ts';
import { call, desktop, failedWith } from '../bridge/calls.ts';
import { Button } from '../ui/button.tsx';
import { Choice, Field, Line } from '../ui/form.tsx';
import { inBackground } from '../ui/messages.tsx';
import { TaskProgress } from '../ui/progress.tsx';
import { Empty, Failed, Notice } from '../ui/states.tsx';
import { nameOf } from '../ui/words.ts';
import { lookAgain } from './computer.tsx';

type Kind = LanguageChoice['kind'] | 'none';
type Status = ResultOf<'languageModel'>;
type Request = InputOf<'chooseLanguageModel'>;

const STATUS = ['language model'];
const HINTS: Record<Kind, string> = {
  none: 'Answers are the footage’s own sentences.',
  'built-in': 'It runs on this computer, on the graphics card if there is one.',
  file: 'Any chat model in GGUF form. It runs on this computer.',
  server: 'llama.cpp, Ollama, LM Studio, vLLM or another with OpenAI’s protocol.',
};

function ServerFields({ choice }: Pick<Status, 'choice'>) {
  const server = choice?.kind === 'server' ? choice : undefined;
  return (
    <>
      <Field label="Address" name="url" required defaultValue={server?.url ?? 'http://localhost:11434'} />
      <Field label="Model" name="model" defaultValue={server?.model} placeholder="The server’s first" />
      <Field
        label="Key"
        name="key"
        type="password"
        placeholder={server?.hasKey ? 'Unchanged' : 'None'}
        hint="It is kept in the system’s keychain."
      />
      <Field
        label="Context"
        name="contextTokens"
        type="number"
        defaultValue={server?.contextTokens}
        placeholder="Tokens, if the server does not say"
      />
    </>
  );
}

function serverRequest(form: HTMLFormElement, { choice }: Status): Request {
  const { url, model, key, contextTokens } = Object.fromEntries(new FormData(form)) as Record<string, string>;
  return {
    choice: {
      // What only the command line can set is kept.
      ...(choice?.kind === 'server' && choice.url === url && choice),
      kind: 'server',
      url: url!.trim(),
      model: model!.trim() || undefined,
      contextTokens: Number(contextTokens) || undefined,
    },
    key: key || undefined,
  };
}

function inUse({ choice, builtIn }: Status): string {
  if (!choice) return 'No language model';
  if (choice.kind === 'server') return `${choice.model ?? 'The first model'} at ${choice.url}`;
  return choice.kind === 'file' ? nameOf(choice.path) : builtIn.title;
}

function LanguageForm({ status }: { status: Status }) {
  const { builtIn } = status;
  const [kind, setKind] = useState<Kind>(status.choice?.kind ?? 'none');
  const [progress, setProgress] = useState<Progress>();
  const trying = useRef<AbortController>(null);
  const { mutate, reset, isPending, error, data, variables } = useMutation({
    async mutationFn(request: Request) {
      setProgress(undefined);
      const { signal } = (trying.current = new AbortController());
      const { abilities } = await call('chooseLanguageModel', request, { signal, onProgress: setProgress });
      await queries.invalidateQueries({ queryKey: STATUS });
      inBackground(lookAgain());
      return abilities;
    },
  });

  async function apply(form: HTMLFormElement) {
    if (kind === 'server') return mutate(serverRequest(form, status));
    if (kind !== 'file') return mutate({ choice: kind === 'none' ? undefined : { kind } });
    const [path] = await desktop('choose', { kind: 'file', title: 'Language model' });
    if (path) mutate({ choice: { kind, path } });
  }

  const verbs: Record<Kind, string> = {
    none: 'Use none',
    'built-in': builtIn.present ? 'Use it' : `Download ${prettyBytes(builtIn.bytes)} and use it`,
    file: 'Choose…',
    server: 'Connect',
  };
  const consent = failedWith(error, 'needs-consent') && (
    <Button onClick={() => mutate({ ...variables, allowRemote: true })}>Allow and connect</Button>
  );
  return (
    <>
      <form
        className="form"
        // Consent is for the address that was refused, and not for one typed since.
        onChange={() => isPending || reset()}
        onSubmit={(event) => {
          event.preventDefault();
          inBackground(apply(event.currentTarget));
        }}
      >
        <Line label="In use" hint="It writes answers and hints, and reads for a deep search.">
          <span className="path grow clipped">{inUse(status)}</span>
        </Line>
        <Choice<Kind>
          label="Change to"
          value={kind}
          options={[
            ['none', 'None'],
            ['built-in', `Built in: ${builtIn.title} (${builtIn.licence})`],
            ['file', 'A model file'],
            ['server', 'A server'],
          ]}
          hint={HINTS[kind]}
          onChange={setKind}
        />
        {kind === 'server' && <ServerFields choice={status.choice} />}
        <span />
        <div className="row">
          <Button type="submit" look="primary" disabled={isPending || (kind === 'none' && !status.choice)}>
            {verbs[kind]}
          </Button>
          {isPending && <Button onClick={() => trying.current?.abort()}>Cancel</Button>}
        </div>
      </form>
      {isPending && progress && <TaskProgress progress={progress} />}
      {error && !failedWith(error, 'cancelled') && (
        <Notice failure button={consent}>
          {error.message}
        </Notice>
      )}
      {data && (
        <Notice>
          {data.name} answers. It reads {data.contextTokens.toLocaleString('en')} tokens at a time,{' '}
          {data.seesPictures ? 'and' : 'but no'} pictures.
        </Notice>
      )}
    </>
  );
}

export function LanguageSettings() {
  const { data, error, refetch } = useQuery({
    queryKey: STATUS,
    queryFn: () => call('languageModel', {}),
    staleTime: 0,
  });
  if (error) return <Failed title="The settings cannot be read" message={error.message} retry={refetch} />;
  return data ? <LanguageForm status={data} /> : <Empty title="Reading the settings…" />;
}
