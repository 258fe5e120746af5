import type { ChosenLanguageModel } from '../../../native-models/language/chosen-model.ts';
import { type LanguageModel, unlessBadReply } from '../../../native-models/language/language-model.ts';
import type { Models } from '../../../native-models/models.ts';
import { toFailure } from '../../base/errors.ts';
import type { Channel } from '../../base/evidence.ts';
import type { Job } from '../../base/job.ts';
import { termsOf } from '../../library/terms.ts';
import { type Finding, weakened } from '../../search/findings.ts';
import type { Moment, SearchResult } from '../../search/moment.ts';
import type { SearchOptions } from '../../search/searcher.ts';
import { overlapOf, spanOf } from '../../time/ranges.ts';
import type { EntryKind } from '../screenplay/entries.ts';
import { lineOf } from '../screenplay/wording.ts';
import { passesAudition } from './audition.ts';
import { type Excerpt, excerptsAround, type Place } from './excerpts.ts';
import { type Searching, searchStory } from './story-search.ts';
import { type Beat, chooseBeats, type Intent, narrativePrompt, readIntent } from './tiers.ts';

interface Reading extends Searching {
  models: Models;
  languageModel: ChosenLanguageModel;
}

const CHANNEL_OF: Record<EntryKind, Channel> = {
  shot: 'picture',
  dialogue: 'speech',
  sound: 'sound',
  music: 'sound',
  text: 'text',
};
/** A longer prompt takes minutes on a processor, and small models lose their way in it. */
const MOST_CHARACTERS = 8000;
/** So few files are read even where no search points into them. */
const FEW_FILES = 3;
const CANDIDATES_A_SEARCH = 6;
/** The model gives no odds, so its choices are only put in order. */
const scoreOf = (rank: number) => 0.9 - 0.1 * rank;

/** Where the moment may be, best first: what the query finds, in turn with what the evidence for it would. */
async function candidatePlaces(
  { searcher }: Reading,
  ordinary: SearchResult,
  intent: Intent | undefined,
  options: SearchOptions,
  job: Job,
): Promise<Place[]> {
  const results = [ordinary];
  for (const words of intent?.searches ?? []) {
    if (termsOf(words).length > 0)
      results.push(await searcher.search(words, { ...options, quick: true }, job));
  }
  const found = results
    .flatMap(({ moments, weaker }, search) =>
      [...moments, ...weaker]
        .slice(0, CANDIDATES_A_SEARCH)
        .map((moment, rank) => ({ moment, turn: search === 0 ? rank : 1.5 + 2 * rank })),
    )
    .sort((a, b) => a.turn - b.turn)
    .map(({ moment }) => ({ ...(moment.key ?? moment), assetId: moment.assetId }));
  const assets = searcher.assetsIn(options);
  const openings = assets.length <= FEW_FILES ? assets.map((assetId) => ({ assetId, start: 0, end: 1 })) : [];
  return [...found, ...openings];
}

function findingOf({ assetId, entries, key }: Beat, rank: number): Finding {
  // A shot may run on long before and after the lines that are spoken in it.
  const spoken = entries.filter((entry) => entry.kind === 'dialogue');
  const range = spanOf(key.kind === 'dialogue' ? spoken : entries);
  const { start, end, text } = key;
  const reasons = [
    { ...(key.kind === 'dialogue' ? range : { start, end }), kind: CHANNEL_OF[key.kind], text },
  ];
  return { assetId, ...range, score: scoreOf(rank), key: { start, end, text }, reasons };
}

/** The model's result, or why there is none. */
async function reason(
  reading: Reading,
  model: LanguageModel,
  query: string,
  ordinary: SearchResult,
  options: SearchOptions,
  job: Job,
): Promise<SearchResult | string> {
  if (!(await passesAudition(model, job))) return `${model.name} missed the answer in an easy trial scene`;
  const intent = await readIntent(model, query, job).catch(unlessBadReply);
  const promptOf = (excerpts: Excerpt[]) => narrativePrompt(query, intent, excerpts);
  const fits = (excerpts: Excerpt[]) => {
    const prompt = promptOf(excerpts);
    return JSON.stringify(prompt.material).length <= MOST_CHARACTERS && model.fits(prompt);
  };
  const places = await candidatePlaces(reading, ordinary, intent, options, job);
  const excerpts = await excerptsAround(reading, places, fits, job);
  if (excerpts.length === 0) return 'Nothing came near enough for the language model to read';
  const choice = await chooseBeats(model, promptOf(excerpts), excerpts, job).catch(unlessBadReply);
  if (!choice) return `${model.name} quoted no line of the screenplay`;

  const { moments } = reading.searcher.present(choice.beats.map(findingOf), options.limit, []);
  const isNew = (other: Moment) =>
    !moments.some((moment) => moment.assetId === other.assetId && overlapOf(moment.key!, other) > 0);
  const [best] = choice.beats;
  return {
    moments,
    weaker: [...ordinary.moments.map(weakened), ...ordinary.weaker].filter(isNew).slice(0, options.limit),
    notes: ordinary.notes,
    reasoning: {
      model: model.name,
      intent: intent
        ? `The query is after ${intent.seeks}. ${intent.evidence}`
        : 'The query is taken as it stands.',
      narrative: choice.reasoning,
      evidence: (best?.entries ?? []).map((entry) => ({
        start: entry.start,
        end: entry.end,
        text: lineOf(entry),
        isKey: entry === best!.key,
      })),
    },
  };
}

/** Has the language model choose among the best passages. If it cannot, the ordinary results stand, with a note. */
export async function searchDeeply(
  reading: Reading,
  query: string,
  options: SearchOptions,
  job: Job,
): Promise<SearchResult> {
  const ordinary = await searchStory(reading, query, options, job);
  const withNote = (note: string) => ({ ...ordinary, notes: [...ordinary.notes, note] });
  try {
    const model = await reading.languageModel.open(job);
    const outcome = model
      ? await reason(reading, model, query, ordinary, options, job)
      : 'A deep search needs a language model';
    return typeof outcome === 'string' ? withNote(`${outcome}, so this was an ordinary search.`) : outcome;
  } catch (error) {
    const { code, message } = toFailure(error);
    if (code !== 'model-unavailable') throw error;
    return withNote(`This was an ordinary search. ${message}`);
  }
}
