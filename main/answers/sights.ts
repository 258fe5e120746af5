import { cosine } from '../../native-models/vectors.ts';
import { pictureAt } from '../search/picture-at.ts';
import { overlapOf, type Range } from '../time/ranges.ts';
import { type Exhibit, type Video, wordless } from './exhibits.ts';
import type { Inquiry } from './inquiry.ts';
import { type Ruling, SUPPORT } from './judge.ts';
import { couldBeSeen } from './particulars.ts';

const COLOURS = [
  'red',
  'orange',
  'yellow',
  'green',
  'blue',
  'purple',
  'pink',
  'brown',
  'black',
  'white',
  'grey',
];
const COLOUR = new RegExp(`\\b(${COLOURS.join('|')}|gray)\\b`, 'i');
/** The cosine by which another colour must fit better. Near colours, such as red and orange, differ by less. */
const RIVAL_MARGIN = 0.01;
const MOST_SIGHTS = 3;
const KEYFRAME_PIXELS = 448;

/** The indexed frames of a range, each with how well `words` describe it. */
async function fitsOf({ library, models, job }: Inquiry, video: Video, range: Range, words: string) {
  const rows = library.evidence
    .vectorsOf(video.assetId, 'picture')
    .filter((row) => overlapOf(row, range) > 0);
  const embed = rows.length > 0 && (await models.openIfAvailable('caption', job));
  if (!embed) return [];
  const query = await embed(words);
  return rows.map(({ start, end, vector }) => ({
    start: Math.max(start, range.start),
    end: Math.min(end, range.end),
    fit: cosine(query, new Int8Array(vector)),
  }));
}

/** A picture of a red car fits "a blue car" well enough to be found by it, so the other colours are tried too. */
async function betterColour(inquiry: Inquiry, claim: string, sight: Exhibit): Promise<string | undefined> {
  if (!COLOUR.test(claim)) return undefined;
  const fitOf = async (words: string) =>
    (await fitsOf(inquiry, sight.video, sight, words)).reduce((best, { fit }) => Math.max(best, fit), -1);
  let best: { colour?: string; fit: number } = { fit: (await fitOf(claim)) + RIVAL_MARGIN };
  for (const colour of COLOURS) {
    const fit = await fitOf(claim.replace(COLOUR, colour));
    if (fit > best.fit) best = { colour, fit };
  }
  return best.colour;
}

/** How far the picture shows a claim: in the range `at`, or else wherever it does so best. */
export async function weighBySight(inquiry: Inquiry, claim: string, at?: Exhibit): Promise<Ruling[]> {
  if (!couldBeSeen(claim)) return [];
  const found = await inquiry.search(claim, 'picture', at && { within: new Set([at.video.assetId]) });
  const rulings: Ruling[] = [];
  for (const moment of found.filter((range) => !at || overlapOf(range, at) > 0).slice(0, MOST_SIGHTS)) {
    const sight = wordless(inquiry.video(moment.assetId), 'picture', moment);
    const [support, exhibits] = [moment.score, [sight]];
    const colour = support >= SUPPORT.enough && (await betterColour(inquiry, claim, sight));
    if (colour) rulings.push({ support: support / 4, exhibits, fault: `In the picture it looks ${colour}.` });
    else
      rulings.push({
        support,
        exhibits,
        fault: support < SUPPORT.enough ? 'The picture does not show this.' : undefined,
      });
  }
  return rulings;
}

/** From each of `count` equal parts of a range, the frame that fits the subject best: relevance, and coverage. */
export async function keyframesOf(
  inquiry: Inquiry,
  video: Video,
  range: Range,
  subject: string,
  count: number,
) {
  const { library, job } = inquiry;
  const asset = library.assets.named(video.assetId);
  const frames = await fitsOf(inquiry, video, range, subject);
  const keyframes: { exhibit: Exhibit; jpeg: Uint8Array }[] = [];
  for (const part of Map.groupBy(frames, (_, n) => Math.floor((n * count) / frames.length)).values()) {
    const best = part.reduce((most, frame) => (frame.fit > most.fit ? frame : most));
    const jpeg = await pictureAt(library, asset, { time: best.start, box: KEYFRAME_PIXELS }, job.signal);
    if (jpeg) keyframes.push({ exhibit: wordless(video, 'picture', best), jpeg });
  }
  return keyframes;
}
