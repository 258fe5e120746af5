import type { Command } from 'commander';
import type { Answer, Citation, Verification } from '../answers/answer.ts';
import { describeCitation, describeDisagreement, NO_ANSWER, toMagmar } from '../answers/formats.ts';
import type { ResultOf } from '../api/commands.ts';
import { RushesError } from '../base/errors.ts';
import { readUtf8File } from '../base/text-file.ts';
import { BATCH_OPTION, runBatch } from './batch.ts';
import { IN_OPTION } from './filter-options.ts';
import { counted, printable, table } from './format.ts';
import { warnOfGaps } from './library-commands.ts';
import { inSession, type Session, userPath, warn, warnAll } from './session.ts';
import { parseWhole } from './values.ts';

interface SharedFlags {
  in?: string[];
  batch?: string;
}

interface AskFlags extends SharedFlags {
  persona?: string;
  quotesOnly?: boolean;
  dropped?: boolean;
  magmar?: boolean;
}

const cite = (citations: Citation[], lead = '') =>
  citations.map((citation) => `     ${lead}${describeCitation(citation)}`);
const lines = (all: string[]) => all.map(printable).join('\n');

function describeAnswer({ statements, dropped }: Answer, showDropped = false): string {
  const report = statements.flatMap(({ text, citations, disagreesWith }, n) => [
    `${`${n + 1}.`.padEnd(3)} ${text}${describeDisagreement(disagreesWith)}`,
    ...cite(citations),
  ]);
  const rejects = showDropped
    ? ['', 'Dropped:', ...dropped.flatMap(({ text, reason }) => [`-   ${text}`, `     ${reason}`])]
    : ['', `${counted(dropped.length, 'claim')} did not pass the check: see why with --dropped.`];
  return lines([...(report.length > 0 ? report : [NO_ANSWER]), ...(dropped.length > 0 ? rejects : [])]);
}

const describeVerification = ({ sentences }: Verification) =>
  lines(
    sentences.flatMap(({ text, verdict, reason, citations, against }) => [
      `${verdict.toUpperCase()}: ${text}`,
      ...(reason ? [`     ${reason}`] : []),
      ...cite(citations, verdict === 'silent' ? 'Nearest: ' : ''),
      ...cite(against, 'Against: '),
    ]),
  );

function requireOneOf(ways: unknown[], named: string): void {
  if (ways.filter(Boolean).length !== 1)
    throw new RushesError('invalid-input', `Give one of these: ${named}.`);
}

function registerAsk(program: Command): void {
  program
    .command('ask')
    .description('answer a question from the footage, citing a clip for every statement')
    .argument('[question...]')
    .option(...IN_OPTION)
    .option('--persona <text>', 'who is asking, and why')
    .option('--quotes-only', "leave the language model out, and answer in the footage's own sentences")
    .option('--dropped', 'also list the claims that did not pass the check')
    .option(...BATCH_OPTION)
    .option('--magmar', "with --batch: print MAGMaR's JSON Lines")
    .action(
      inSession(async (session, words: string[], flags: AskFlags) => {
        requireOneOf([words.length, flags.batch], 'a question, or --batch');
        const shared = { in: flags.in, persona: flags.persona, quotesOnly: flags.quotesOnly };
        if (flags.batch) {
          return runBatch(flags.batch, async (request, id) => {
            const answer = await session.call('ask', { ...shared, ...request, save: false });
            return flags.magmar ? { id: undefined, ...toMagmar(answer, String(id)) } : answer;
          });
        }
        const answer = await session.call('ask', { ...shared, question: words.join(' '), save: true });
        session.show(answer, () => describeAnswer(answer, flags.dropped));
        warnAll(answer.notes);
        if (answer.statements.length === 0) await warnOfGaps(session);
        if (answer.id) warn(`Saved as answer ${answer.id}.`);
      }),
    );
}

function registerVerify(program: Command): void {
  program
    .command('verify')
    .description('say of each sentence whether the footage supports it, contradicts it or is silent')
    .argument('[words...]')
    .option('--script <file>', 'in place of words: a text file, such as a voice-over script')
    .option(...IN_OPTION)
    .option(...BATCH_OPTION)
    .action(
      inSession(async (session, words: string[], flags: SharedFlags & { script?: string }) => {
        requireOneOf([words.length, flags.script, flags.batch], 'words, --script or --batch');
        if (flags.batch)
          return runBatch(flags.batch, (request) => session.call('verify', { in: flags.in, ...request }));
        const claim = flags.script ? readUtf8File(userPath(flags.script)) : words.join(' ');
        const verification = await session.call('verify', { claim, in: flags.in });
        session.show(verification, describeVerification);
        warnAll(verification.notes);
      }),
    );
}

function describeSaved(saved: ResultOf<'listAnswers'>): string {
  if (saved.length === 0) return 'No answers are saved.';
  return table(
    ['Number', 'Asked', 'Question'],
    saved.map(({ id, asked, question }) => [id, new Date(asked).toLocaleDateString(), question]),
  );
}

async function runSaved(
  session: Session,
  id: number | undefined,
  flags: { output?: string; dropped?: boolean; delete?: boolean },
): Promise<void> {
  if (id === undefined) {
    if (flags.output || flags.delete) throw new RushesError('invalid-input', "Give the answer's number.");
    return session.show(await session.call('listAnswers', {}), describeSaved);
  }
  if (flags.output) {
    const written = await session.call('exportAnswer', { id, path: userPath(flags.output) });
    session.show(written, ({ path }) => `Wrote ${printable(path)}`);
  }
  if (flags.delete) {
    await session.call('deleteAnswer', { id });
    warn(`Deleted answer ${id}.`);
  } else if (!flags.output) {
    session.show(await session.call('getAnswer', { id }), (answer) => describeAnswer(answer, flags.dropped));
  }
}

function registerSaved(program: Command): void {
  program
    .command('answers')
    .description('list the saved answers, or show, export or delete one')
    .argument('[number]', 'the answer', parseWhole)
    .option(
      '-o, --output <file>',
      'write it as Markdown (.md), a cut list (.json) or MAGMaR JSON Lines (.jsonl)',
    )
    .option('--dropped', 'also list the claims that did not pass the check')
    .option('--delete', 'delete it')
    .action(inSession(runSaved));
}

export function registerAnswerCommands(program: Command): void {
  registerAsk(program);
  registerVerify(program);
  registerSaved(program);
}
