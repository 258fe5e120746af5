import type { Models } from '../../native-models/models.ts';
import { type Job, openedOnce } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import { overlapOf } from '../time/ranges.ts';
import { budgetOf, type ChannelSearch, type Hit, MATCH_SCORE, type Scope, WEAKEST_SCORE } from './hit.ts';
import { type Meaning, openSoundNames } from './sound/sound-names.ts';
import { soundRanges } from './sound/sound-ranges.ts';

/** Four hours of a sound. Where a library has more, the clearest passages are searched. */
const MOST_PASSAGES = 600;
const MOST_WEAKER_PASSAGES = 120;

export interface SoundSearch extends ChannelSearch {
  /** The chance that `text` describes a sound, whatever the library holds. */
  isAbout(text: string, job: Job): Promise<number>;
}

function hitsOf(library: Library, classes: Meaning['classes'], scope: Scope, limit: number): Hit[] {
  const found = classes.flatMap(({ index }) =>
    library.soundsAndLines.passagesWith(index, scope, Math.ceil(limit / classes.length)),
  );
  const passages = new Map(found.map((passage) => [passage.id, passage])).values();
  return [...Map.groupBy(passages, ({ assetId }) => assetId)].flatMap(([assetId, ofAsset]) =>
    soundRanges(ofAsset, classes).map(({ start, end, soundClass, chance }): Hit => {
      const { relevance, name } = classes.find(({ index }) => index === soundClass.index)!;
      return { assetId, channel: 'sound', start, end, score: chance * relevance, text: name };
    }),
  );
}

export function soundSearch(library: Library, models: Models): SoundSearch {
  const open = openedOnce((job) => openSoundNames(models, job));

  return {
    async find({ text, exact, named, scope, quick }, job) {
      if ((exact && !named) || !library.soundsAndLines.hasSound()) return [];
      const { classes, aboutSound } = await (await open(job))(text);
      const weight = named ? 1 : aboutSound;
      if (weight < 0.2) return [];
      // Classes that are only akin to the query give weaker results, and never widen a match.
      const { meant = [], akin = [] } = Object.groupBy(classes, ({ relevance }) =>
        relevance >= MATCH_SCORE ? 'meant' : 'akin',
      );
      const hits = hitsOf(
        library,
        meant,
        scope,
        budgetOf(weight >= MATCH_SCORE ? MOST_PASSAGES : MOST_WEAKER_PASSAGES, quick),
      );
      const taken = Map.groupBy(hits, ({ assetId }) => assetId);
      const others = hitsOf(library, akin, scope, budgetOf(MOST_WEAKER_PASSAGES, quick)).filter(
        (other) => !taken.get(other.assetId)?.some((hit) => overlapOf(hit, other) > 0),
      );
      return [...hits, ...others]
        .map((hit) => ({ ...hit, score: hit.score * weight }))
        .filter(({ score }) => score >= WEAKEST_SCORE);
    },
    isAbout: async (text, job) => (await (await open(job))(text)).aboutSound,
  };
}
