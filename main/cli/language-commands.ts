import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { ResultOf } from '../api/commands.ts';
import { RushesError } from '../base/errors.ts';
import { megabytes, printable } from './format.ts';
import { inSession, userPath } from './session.ts';
import { parseSeconds, parseWhole } from './values.ts';

interface LanguageFlags {
  model?: string;
  context?: number;
  pictures?: boolean;
  timeout?: number;
  allowRemote?: boolean;
  keyFromStdin?: boolean;
}

function choiceOf(which: string, flags: LanguageFlags) {
  const { model, context: contextTokens, pictures, timeout: timeoutSeconds } = flags;
  const isFile = /\.gguf$/i.test(which);
  if (!isFile && which !== 'none' && which !== 'built-in') {
    if (/^\s*https?:/i.test(which))
      return { kind: 'server', url: which, model, contextTokens, pictures, timeoutSeconds };
    throw new RushesError(
      'invalid-input',
      'Give built-in, none, a .gguf file, or an address such as http://localhost:11434.',
    );
  }
  if (Object.keys(flags).length > 0) throw new RushesError('invalid-input', 'The options are for a server.');
  if (isFile) return { kind: 'file', path: userPath(which) };
  return which === 'none' ? undefined : { kind: which };
}

function describeChoice({ choice, builtIn }: ResultOf<'languageModel'>): string {
  const { title, bytes, licence } = builtIn;
  if (!choice)
    return `No language model is set up. "rushes language-model built-in" downloads ${title} (${megabytes(bytes)}, ${licence}).`;
  if (choice.kind === 'built-in') return `${title}, built in`;
  return printable(
    choice.kind === 'file' ? choice.path : `${choice.model ?? 'The first model'} at ${choice.url}`,
  );
}

const describeTrial = ({ abilities }: ResultOf<'chooseLanguageModel'>) =>
  abilities
    ? `Using ${printable(abilities.name)}: ${abilities.contextTokens} tokens of context, ${abilities.seesPictures ? 'with' : 'without'} pictures.`
    : 'Using no language model.';

export function registerLanguageCommands(program: Command): void {
  program
    .command('language-model')
    .description('show the language model, or choose one')
    .argument('[which]', '"built-in", "none", a .gguf file, or the address of an OpenAI-compatible server')
    .option('--model <name>', "which of the server's models (default: its first)")
    .option(
      '--key-from-stdin',
      "read the server's key from standard input, and keep it in the system's keychain",
    )
    .option('--allow-remote', 'agree to send words and pictures from your footage to another machine')
    .option('--context <tokens>', 'the size of its context, if the server does not say', parseWhole)
    .option('--pictures', 'send it pictures, though the server does not say that it takes them')
    .option('--no-pictures', 'never send it pictures')
    .option('--timeout <seconds>', 'how long to wait for each reply (default: 240)', parseSeconds)
    .action(
      inSession(async (session, which: string | undefined, flags: LanguageFlags) => {
        if (which === undefined) return session.show(await session.call('languageModel', {}), describeChoice);
        const choice = choiceOf(which, flags);
        const key = flags.keyFromStdin ? await text(process.stdin) : undefined;
        session.show(
          await session.call('chooseLanguageModel', { choice, key, allowRemote: flags.allowRemote }),
          describeTrial,
        );
      }),
    );
}
