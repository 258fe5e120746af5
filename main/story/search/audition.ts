import { type LanguageModel, unlessBadReply } from '../../../native-models/language/language-model.ts';
import type { Job } from '../../base/job.ts';
import type { Entry } from '../screenplay/entries.ts';
import { chooseBeats, narrativePrompt } from './tiers.ts';

const QUERY = 'Why does Ines sell the van?';
const SCENE = [
  ['Ines', 'Did you lock the gate?'],
  ['Paul', 'Twice. Is there any coffee left?'],
  ['Ines', 'On the stove. A man is coming at noon to take the van.'],
  ['Paul', 'You love that van.'],
  ['Ines', 'The rent is three months late, and I have nothing else to sell.'],
  ['Paul', 'I had no idea.'],
  ['Ines', 'Drink up. It looks like rain.'],
  ['Paul', 'I will bring the washing in.'],
] as const;
const ANSWER = 4;

const passed = new Set<string>();

/** Whether a model finds the answer in an easy scene. One that cannot would only spoil the ordinary results. */
export async function passesAudition(model: LanguageModel, job: Job): Promise<boolean> {
  if (passed.has(model.name)) return true;
  const entries = SCENE.map(([speaker, text], line): Entry => ({
    kind: 'dialogue',
    start: line,
    end: line + 1,
    line,
    speaker,
    text,
  }));
  const excerpts = [{ assetId: 0, file: 'kitchen.mov', entries }];
  const prompt = narrativePrompt(QUERY, undefined, excerpts);
  const choice = await chooseBeats(model, prompt, excerpts, job).catch(unlessBadReply);
  if (choice?.beats[0]?.key === entries[ANSWER]) passed.add(model.name);
  return passed.has(model.name);
}
