import { basename, extname, parse } from 'node:path';
import { RushesError } from '../base/errors.ts';
import { markdownText } from '../cuts/formats/plain-text.ts';
import { formatClock } from '../time/clock.ts';
import { mergeRanges, overlapOf } from '../time/ranges.ts';
import type { Answer, Citation } from './answer.ts';

export const NO_ANSWER = 'The footage does not answer this.';

export function describeCitation({ file, start, end, channel, speaker, quote, inPart }: Citation): string {
  const what = quote ? `${speaker ? `${speaker}: ` : ''}“${quote}”` : `in the ${channel}`;
  return `${basename(file)} ${formatClock(start)}–${formatClock(Math.ceil(end))}${inPart ? ' (in part)' : ''}, ${what}`;
}

export const describeDisagreement = (others: number[]): string =>
  others.length > 0 ? ` (Disagrees with ${others.map((n) => n + 1).join(', ')}.)` : '';

function toMarkdown({ question, statements, notes }: Answer): string {
  const items = statements.map(({ text, citations, disagreesWith }, n) =>
    [
      `${n + 1}. ${markdownText(text)}${describeDisagreement(disagreesWith)}`,
      ...citations.map((citation) => `    - ${markdownText(describeCitation(citation))}`),
    ].join('\n'),
  );
  return `${[`# ${markdownText(question)}`, items.join('\n') || NO_ANSWER, ...notes.map(markdownText)].join('\n\n')}\n`;
}

/** One line of a run for the MAGMaR shared task, in which a video's id is its file's name. */
export function toMagmar({ statements, within }: Answer, queryId: string) {
  const idsOf = (citations: Citation[]) => [...new Set(citations.map(({ file }) => parse(file).name))].sort();
  return {
    metadata: { run_id: 'rushes', query_id: queryId, team_id: 'rushes', task: within ? 'oracle' : 'rag' },
    responses: statements.map(({ text, citations }) => ({ text, citations: idsOf(citations) })),
    references: idsOf(statements.flatMap(({ citations }) => citations)),
  };
}

/** The cited clips in the answer's order, each noted with its statement. Footage that is cited twice comes once. */
export function toCut({ question, statements }: Answer) {
  const cited = statements.flatMap(({ text, citations }) =>
    citations.filter(({ inPart }) => !inPart).map((citation) => ({ ...citation, note: text })),
  );
  const clips = [...Map.groupBy(cited, ({ assetId }) => assetId).values()]
    .flatMap((own) =>
      mergeRanges(own).map((range) => ({
        range,
        first: own.find((citation) => overlapOf(citation, range) > 0) ?? own[0]!,
      })),
    )
    .sort((a, b) => cited.indexOf(a.first) - cited.indexOf(b.first))
    .map(({ range, first: { file, note } }) => ({ file, ...range, note }));
  return { name: question.slice(0, 200).toWellFormed(), clips };
}

/** The answer in the form that the name of `path` asks for. */
export function textFor(path: string, answer: Answer, id: number): string {
  switch (extname(path).toLowerCase()) {
    case '.md':
      return toMarkdown(answer);
    case '.jsonl':
      return `${JSON.stringify(toMagmar(answer, String(id)))}\n`;
    case '.json':
      return `${JSON.stringify(toCut(answer), null, 2)}\n`;
    default:
      throw new RushesError(
        'invalid-input',
        `${path} should end in .md (Markdown), .json (a cut list) or .jsonl (MAGMaR).`,
      );
  }
}
