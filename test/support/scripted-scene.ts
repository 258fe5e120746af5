import { join } from 'node:path';
import { ffmpeg } from './ffmpeg.ts';
import { put } from './library.ts';

/** A line with its speaker, or so many seconds of silence. */
export type Script = ([speaker: string, text: string] | number)[];

const WORDS_A_SECOND = 2.5;
const BREATH_SECONDS = 0.4;

export function cuesOf(script: Script) {
  let clock = 0;
  return script.flatMap((part) => {
    const start = clock;
    if (typeof part === 'number') {
      clock += part;
      return [];
    }
    const [speaker, text] = part;
    const end = start + Math.ceil(text.split(' ').length / WORDS_A_SECOND);
    clock = end + BREATH_SECONDS;
    return { start, end, speaker, text };
  });
}

/** A silent recording, with the script in a subtitle file beside it. */
export function recordScript(folder: string, name: string, script: Script): string {
  const cues = cuesOf(script);
  const stamp = (seconds: number) => new Date(Math.round(1000 * seconds)).toISOString().slice(11, 23);
  const blocks = cues.map(
    ({ start, end, speaker, text }) => `${stamp(start)} --> ${stamp(end)}\n<v ${speaker}>${text}`,
  );
  put(join(folder, `${name}.vtt`), ['WEBVTT', ...blocks].join('\n\n'));
  const path = join(folder, `${name}.flac`);
  ffmpeg('-f', 'lavfi', '-i', 'anullsrc=r=8000:cl=mono', '-t', cues.at(-1)!.end + 1, path);
  return path;
}

export const DINNER: Script = [
  ['Mara', 'Put the plates by the window, the table is still wet.'],
  ['Tom', 'Shall I lay a place for Charles?'],
  ['Mara', 'No, he missed the last ferry, so he is stuck on the island until morning.'],
  ['Tom', 'Poor man. More soup for the rest of us, then.'],
  ['Mara', 'We should sell the piano, you know. Nobody has played that piano for years.'],
  ['Tom', 'I am not selling the piano. It was my mother’s.'],
  ['Mara', 'Fine. Pass me the bread knife and a clean cloth.'],
  ['Tom', 'The tomatoes have done well this summer. I picked a whole basket.'],
  ['Mara', 'They need more water than you give them, and so do the beans.'],
  3,
  ['Mara', 'So how was the conference in Lisbon?'],
  ['Tom', 'Dull. I sat in the hotel all week and it never stopped raining.'],
  ['Mara', 'Then why is there a parking ticket from our own high street in your coat? It is dated Tuesday.'],
  ['Mara', 'You were never in Lisbon. You lied to me, Tom.'],
  ['Tom', 'I am so sorry. I lost my job in March, and I was too ashamed to tell you.'],
  ['Mara', 'I need some air. Do not follow me.'],
  25,
  ['Edith', 'Did you hear that thunder? The storm has knocked the power out.'],
  ['Tom', 'There are candles in the drawer under the sink.'],
  ['Edith', 'I have them. Hold the matches while I find a saucer.'],
  ['Tom', 'Careful, the floor is slippery by the door.'],
  ['Edith', 'The dog has hidden under the stairs again, the great coward.'],
  ['Tom', 'Leave him there. He will come out when he smells the supper.'],
  ['Edith', 'I used to be just the same when I was a girl on the farm.'],
  3,
  ['Tom', 'I have been thinking. We will sell the piano after all.'],
  ['Edith', 'A dealer in town would give you a good price for a piano like that.'],
  ['Tom', 'Then I will ring him on Monday.'],
];

/** The cue of the dinner that starts with these words. */
export const dinnerLine = (opening: string) => cuesOf(DINNER).find(({ text }) => text.startsWith(opening))!;
