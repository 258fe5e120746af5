import { SENTENCE_ENCODER } from '../../../native-models/catalogue/weights.ts';
import { keptVectors } from '../../../native-models/kept-vectors.ts';
import type { Models, Runner } from '../../../native-models/models.ts';
import { dot, toUnitLength } from '../../../native-models/vectors.ts';
import type { Job } from '../../base/job.ts';
import { clamp } from '../../base/numbers.ts';
import { type Phrase, readPhrases, type SoundClass, stemsOf } from './sound-classes.ts';
import { SEEN } from './vocabulary.ts';

/** What a query means, as sound. */
export interface Meaning {
  /** The classes that it may ask for, best first, each with the chance that it does. */
  classes: (SoundClass & { relevance: number })[];
  /** The chance that the query is about a sound at all. */
  aboutSound: number;
}

interface Match {
  phrase: Phrase;
  likeness: number;
}

const SEEN_STEMS = new Set(stemsOf(SEEN));

const ramp = (value: number, from: number, to: number) => clamp((value - from) / (to - from), 0, 1);

/** Likeness is the cosine of two meanings, plus this much where all their words are shared. */
const SHARED_WORDS = 0.5;
const LIKENESS = { none: 0.55, sure: 0.85 };
/** A class that is this much less like the query than the best one is not meant. */
const FAR_BEHIND = 0.5;
const MOST_CLASSES = 8;
/** A query with more telling words than this describes a scene. */
const MOST_STEMS = 4;
const ABOUT_SOUND = { sound: 0.9, thing: 0.4, scene: 0.1 };

/**
 * Gives a text's cosine to each of `texts`. The model puts any word that it does not know, such as a person's
 * name, close to the mean of them all, and so close to "ska" and "yip". That mean is taken away first.
 */
async function openCosines(texts: string[], embed: Runner<'sentence'>) {
  const meanings = await keptVectors(SENTENCE_ENCODER, texts, () => embed(texts));
  const mean = new Float32Array(meanings[0]!.length);
  for (const meaning of meanings) meaning.forEach((value, n) => (mean[n]! += value / meanings.length));
  const centre = (vector: Float32Array) => toUnitLength(vector.map((value, n) => value - mean[n]!));
  const centred = meanings.map(centre);
  return async (text: string) => {
    const vector = centre((await embed([text.toLowerCase()]))[0]!);
    return centred.map((meaning) => dot(vector, meaning));
  };
}

/** How much a query is about the sound that `best` names, and not about a sight or a whole scene. */
function aboutSound(stems: string[], best: Match, near: Match[]): number {
  const shared = stems.filter((stem) => near.some(({ phrase }) => phrase.stems.includes(stem)));
  // With no word in common, as in another language, only a near translation will do.
  const isScene =
    stems.length > MOST_STEMS ||
    (shared.length > 0 ? stems.length - shared.length > 1 : best.likeness < LIKENESS.sure);
  if (isScene) return ABOUT_SOUND.scene;
  const isHeard = (shared.length > 0 ? shared : best.phrase.stems).some((stem) => !SEEN_STEMS.has(stem));
  return isHeard ? ABOUT_SOUND.sound : ABOUT_SOUND.thing;
}

/** Loads what it takes to tell which of the sound model's classes a user's words ask for. */
export async function openSoundNames(models: Models, job: Job): Promise<(text: string) => Promise<Meaning>> {
  const phrases = await readPhrases(job);
  const texts = phrases.map(({ text }) => text);
  const cosinesTo = await openCosines(texts, await models.open('sentence', job));

  return async (text) => {
    const stems = stemsOf(text);
    if (stems.length === 0) return { classes: [], aboutSound: 0 };
    const cosines = await cosinesTo(text);
    const ranked = phrases
      .map((phrase, n): Match => {
        const shared = phrase.stems.filter((stem) => stems.includes(stem)).length;
        const [ofPhrase, ofQuery] = [shared / (phrase.stems.length || 1), shared / stems.length];
        const cosine = ofPhrase * ofQuery === 1 ? 1 : cosines[n]!;
        return { phrase, likeness: cosine + SHARED_WORDS * ofPhrase ** 2 * Math.sqrt(ofQuery) };
      })
      .sort((a, b) => b.likeness - a.likeness);
    const best = ranked[0]!;
    const sureness = ramp(best.likeness, LIKENESS.none, LIKENESS.sure);
    const closeness = ({ likeness }: Match) => ramp(likeness, best.likeness - FAR_BEHIND, best.likeness);
    const near = ranked.filter((match) => closeness(match) > 0.2);
    const classes = [...Map.groupBy(near, ({ phrase }) => phrase.soundClass)]
      .map(([soundClass, [closest]]) => ({ ...soundClass, relevance: sureness * closeness(closest!) }))
      .filter(({ relevance }) => relevance > 0.2)
      .slice(0, MOST_CLASSES);
    return { classes, aboutSound: sureness * aboutSound(stems, best, near) };
  };
}
