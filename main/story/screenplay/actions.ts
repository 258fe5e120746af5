import { z } from 'zod';
import { type LanguageModel, unlessBadReply } from '../../../native-models/language/language-model.ts';
import { type Job, trackProgress } from '../../base/job.ts';
import { clamp } from '../../base/numbers.ts';
import { type Asset, locate } from '../../library/assets.ts';
import type { Library } from '../../library/library.ts';
import { pictureAt } from '../../search/picture-at.ts';
import { lengthOf, totalLength } from '../../time/ranges.ts';
import type { ShotEntry } from './entries.ts';

const INSTRUCTIONS = `The pictures are frames of one shot of a film, in order. Write its action line, as in a screenplay:
one plain sentence in the present tense that says who or what is seen, and what they do.
Say only what the pictures show. Name nobody, and do not mention frames, pictures or the camera.`;

const REPLY = z.object({ action: z.string().max(240) });
const REPLY_TOKENS = 100;
const FRAME_BOX = 512;
const MOST_FRAMES = 3;
const SECONDS_A_FRAME = 1.5;

/** Frames from the whole length of a shot. Of a file that is offline, its thumbnail has to do. */
async function framesOf(
  library: Library,
  asset: Asset,
  shot: ShotEntry,
  { signal }: Job,
): Promise<Uint8Array[]> {
  const most = locate(asset).online ? MOST_FRAMES : 1;
  const count = clamp(Math.floor(lengthOf(shot) / SECONDS_A_FRAME), 1, most);
  const frames: Uint8Array[] = [];
  for (let n = 0; n < count; n++) {
    const time = shot.start + ((n + 0.5) * lengthOf(shot)) / count;
    const jpeg = await pictureAt(library, asset, { time, box: FRAME_BOX }, signal);
    if (jpeg) frames.push(jpeg);
  }
  return frames;
}

/** Has `model` write an action line for each shot, and stores each as it comes. Returns how many it wrote. */
export async function writeActions(
  library: Library,
  asset: Asset,
  shots: ShotEntry[],
  model: LanguageModel,
  job: Job,
): Promise<number> {
  const report = trackProgress(job, 'Describing shots', totalLength(shots), 'seconds');
  let [written, done] = [0, 0];
  report(done);
  for (const shot of shots) {
    const pictures = await framesOf(library, asset, shot, job);
    const prompt = {
      instructions: INSTRUCTIONS,
      material: { seconds: Math.round(lengthOf(shot)) },
      pictures,
      replyTokens: REPLY_TOKENS,
    };
    while (pictures.length > 1 && !model.fits(prompt)) pictures.pop();
    const reply =
      pictures.length > 0 ? await model.reply(prompt, REPLY, job).catch(unlessBadReply) : undefined;
    const text = reply?.action.replace(/\s+/g, ' ').trim();
    if (text) {
      library.shots.saveAction(asset.id, { ...shot, text });
      written++;
    }
    report((done += lengthOf(shot)));
  }
  return written;
}
