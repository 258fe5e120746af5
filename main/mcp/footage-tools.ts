import { z } from 'zod';
import { RushesError } from '../base/errors.ts';
import { CHANNELS } from '../base/evidence.ts';
import { displaySize } from '../base/media-info.ts';
import { place } from '../base/path-schemas.ts';
import { filtersSchema } from '../search/filters.ts';
import type { Moment } from '../search/moment.ts';
import type { Range } from '../time/ranges.ts';
import { file, seconds, tool, within } from './tool.ts';

/** About 20,000 tokens at most, which any agent can take in one answer. */
const PAGE_ROWS = 300;
const WEAKER_SHOWN = 3;
const FRAME_BOX = 1024;

const span = {
  file,
  start: seconds
    .default(0)
    .describe('Only what starts at or after this second. For the next page, give `nextStart`'),
  end: seconds.optional().describe('Only what starts before this second'),
};

/** Rows that start together are never parted, so that `nextStart` neither repeats nor skips one. */
function pageOf<Row extends Range>(rows: Row[], start: number, end = Infinity) {
  const millisecond = (time: number) => Math.round(time * 1000);
  const wanted = rows.filter((row) => millisecond(row.start) >= millisecond(start) && row.start < end);
  const last = wanted[PAGE_ROWS - 1];
  const next = last && wanted.find((row) => millisecond(row.start) > millisecond(last.start));
  return { rows: next ? wanted.slice(0, wanted.indexOf(next)) : wanted, nextStart: next?.start };
}

const brief = ({ file, online, start, end, timecode, score, reasons, key }: Moment) => ({
  file,
  offline: !online || undefined,
  start,
  end,
  timecode,
  score,
  why: reasons.map(({ kind, text }) => (text ? `${kind}: ${text}` : kind)),
  key,
});

export const footageTools = {
  search: tool({
    description: `Finds time ranges of the footage, best first, by what is seen, said, heard or written on screen.
Use plain words: "a dog runs on a beach", "the sound of rain", "Maria talks about the harbour", "close-up of hands",
"why does she leave?". Quotation marks ask for exact words. No moments means that it is not there, as far as is indexed.`,
    input: z.strictObject({
      query: z.string(),
      in: within,
      channels: z.array(z.enum(CHANNELS)).min(1).optional(),
      filters: filtersSchema.optional(),
      deep: z
        .boolean()
        .optional()
        .describe("Have the user's language model read the best passages. It is slow"),
      limit: z.int().min(1).max(200).default(20),
    }),
    async run(input, { call }) {
      const { moments, weaker, ...rest } = await call('search', input);
      return { moments: moments.map(brief), weaker: weaker.slice(0, WEAKER_SHOWN).map(brief), ...rest };
    },
  }),

  list_footage: tool({
    description:
      "Lists the library's files in order of path, and says how far each stage of indexing has come.",
    input: z.strictObject({
      folder: place.optional(),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(PAGE_ROWS).default(100),
    }),
    async run(input, { call }) {
      const [{ total, assets }, { channels }] = [await call('browse', input), await call('status', {})];
      const files = assets.map(({ file, online, media: { duration, video, audio, shoot } }) => ({
        file,
        offline: !online || undefined,
        seconds: duration,
        picture: video && displaySize(video),
        hasSound: audio.length > 0,
        shot: shoot?.date,
      }));
      return { total, files, indexed: channels };
    },
  }),

  transcript: tool({
    description: 'What is said in a file, line by line, with times and speakers.',
    input: z.strictObject({
      ...span,
      words: z.boolean().default(false).describe("Also give each word's time"),
    }),
    async run({ file, start, end, words }, { call }) {
      const { lines, state } = await call('transcript', { file });
      const { rows, nextStart } = pageOf(lines, start, end);
      const shown = rows.map((line) => {
        const { start, end, speaker, text } = line;
        return { start, end, speaker, text, words: words ? line.words : undefined };
      });
      return { lines: shown, nextStart, state };
    },
  }),

  screenplay: tool({
    description: `The timed log of a file: shots with their size and camera movement, dialogue by speaker, sounds, music and
on-screen text. A shot's text is only a rough label: use \`frame\` to see it.`,
    input: z.strictObject(span),
    async run({ file, start, end }, { call }) {
      const { entries, notes } = await call('screenplay', { file });
      const { rows, nextStart } = pageOf(entries, start, end);
      return { entries: rows.map((entry) => ({ ...entry, line: undefined })), nextStart, notes };
    },
  }),

  frame: tool({
    description: 'One frame of a file, as an image.',
    input: z.strictObject({ file, time: seconds.default(0) }),
    async run({ file, time }, { call, assetAt }) {
      const { id, media } = assetAt(file);
      const jpeg =
        time <= media.duration ? await call('frame', { assetId: id, time, box: FRAME_BOX }) : undefined;
      if (jpeg?.length) return jpeg;
      throw new RushesError(
        'invalid-input',
        `There is no frame at ${time} s: the file lasts ${media.duration.toFixed(3)} s.`,
      );
    },
  }),
};
