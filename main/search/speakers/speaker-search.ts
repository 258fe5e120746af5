import type { Models } from '../../../native-models/models.ts';
import { CHANNELS } from '../../base/evidence.ts';
import type { Library } from '../../library/library.ts';
import { groupNearby, overlapOf, spanOf } from '../../time/ranges.ts';
import type { Asking } from '../content-search.ts';
import { narrowedTo } from '../combine.ts';
import { type Finding, gatherHits, isMatch, weakened } from '../findings.ts';
import { splitQuotes } from '../query.ts';
import { SpeechSearch } from '../speech-search.ts';
import { VectorIndex } from '../vectors/vector-index.ts';
import { aliasesOf, readSpeakerWords, type SpeakerQuery } from './speaker-words.ts';

interface Finder {
  find(query: string, asking: Asking): Promise<Finding[]>;
}

/** One person's lines, searchable as if nobody else spoke. */
interface Lines {
  label: string;
  index: VectorIndex;
  speech: SpeechSearch;
}

interface Turn extends Finding {
  firstLine: number;
}

/** A turn goes on over a pause, or another's "yes", of this length. */
const PAUSE_SECONDS = 2.5;
const TURN_SCORE = 0.9;

const isSeen = ({ reasons }: Finding) => reasons[0]?.kind === 'picture';

/** Finds a query that may name someone who speaks in the footage. */
export class SpeakerSearch implements Finder {
  readonly #library: Library;
  readonly #models: Models;
  readonly #anyone: Finder;
  #aliases?: { revision: string; names: Map<string, string[]> };
  #lines?: Lines;

  /** `anyone` searches with no regard to who speaks. */
  constructor(library: Library, models: Models, anyone: Finder) {
    this.#library = library;
    this.#models = models;
    this.#anyone = anyone;
  }

  async find(query: string, asking: Asking): Promise<Finding[]> {
    const revision = this.#library.revision();
    if (this.#aliases?.revision !== revision)
      this.#aliases = { revision, names: aliasesOf(this.#library.speakers.names()) };
    const asked =
      (asking.channels?.includes('speech') ?? true)
        ? readSpeakerWords(query, this.#aliases.names)
        : undefined;
    const lines = asked && this.#linesOf(asked.names);
    const turns = lines ? this.#turnsOf(lines, asking) : [];
    if (!lines || turns.length === 0) return this.#anyone.find(query, asking);
    const theirs = { ...asking, scope: new Set(turns.map(({ assetId }) => assetId)) };
    switch (asked.form) {
      case 'turns':
        return [...turns.map((turn) => this.#withOpening(turn)), ...(await this.#anyone.find(query, asking))];
      case 'says': {
        // "Maria said no" may be someone else's very words.
        const isQuotable = splitQuotes(query).phrases.length === 0;
        const quoted = isQuotable
          ? await this.#anyone.find(`"${query}"`, { ...asking, channels: ['speech'] })
          : [];
        return [...quoted, ...(await this.#findSaid(asked, lines, turns, theirs))];
      }
      case 'asked': {
        const speaksIn = (found: Finding) =>
          turns.some((turn) => turn.assetId === found.assetId && overlapOf(turn, found) > 0);
        const answers = (await this.#anyone.find(query, { ...theirs, channels: ['speech'] })).map((found) =>
          speaksIn(found) ? found : weakened(found),
        );
        return answers.some(isMatch) ? answers : this.#findSaid(asked, lines, turns, theirs);
      }
      case 'during': {
        const channels = (asking.channels ?? CHANNELS).filter(
          (channel) => channel === 'picture' || channel === 'sound',
        );
        const meanwhile = narrowedTo(
          await this.#anyone.find(asked.subject, { ...theirs, channels }),
          turns,
        ).filter(isMatch);
        const plain = await this.#anyone.find(query, asking);
        // The picture model does not know them, and would take anyone in that place.
        return [
          ...meanwhile,
          ...plain.map((found) => (meanwhile.length > 0 && isSeen(found) ? weakened(found) : found)),
        ];
      }
    }
  }

  /** Only the last person's are kept, since a query is typed a letter at a time. */
  #linesOf(names: string[]): Lines {
    const label = names.join(' or ');
    if (this.#lines?.label !== label) {
      const { speakers, evidence } = this.#library;
      const index = new VectorIndex(this.#library, 'speech', {
        assets: () => new Set(names.flatMap((name) => [...speakers.assetsWith(name)])),
        idsOf(assetId) {
          const lines = evidence.of(assetId, 'speech', { words: false });
          return new Set(lines.flatMap(({ id, speaker }) => (names.includes(speaker!) ? id : [])));
        },
      });
      this.#lines = { label, index, speech: new SpeechSearch(this.#library, this.#models, index) };
    }
    return this.#lines;
  }

  #turnsOf({ label, index }: Lines, { scope }: Asking): Turn[] {
    return index
      .select(scope)
      .tracks()
      .flatMap(({ assetId, ids, starts, ends }) => {
        const lines = Array.from(ids, (id, row) => ({ id, start: starts[row]!, end: ends[row]! }));
        return groupNearby(lines, PAUSE_SECONDS).map((own): Turn => {
          const range = spanOf(own);
          return {
            ...range,
            assetId,
            score: TURN_SCORE,
            reasons: [{ ...range, kind: 'voices', text: label }],
            firstLine: own[0]!.id,
          };
        });
      });
  }

  #withOpening({ firstLine, ...turn }: Turn): Finding {
    const { start, end, reasons } = turn;
    return {
      ...turn,
      reasons: [
        { start, end, kind: 'speech', text: this.#library.evidence.get(firstLine)?.text },
        ...reasons,
      ],
    };
  }

  async #findSaid(
    { subject }: SpeakerQuery,
    { speech }: Lines,
    turns: Finding[],
    asking: Asking,
  ): Promise<Finding[]> {
    const { scope, quick, every, job } = asking;
    const [phrase] = splitQuotes(subject).phrases;
    const query = {
      text: phrase?.text ?? subject,
      exact: phrase !== undefined,
      named: true,
      scope,
      quick,
      every,
    };
    const found = narrowedTo(gatherHits(await speech.find(query, job)), turns);
    // A passage may span several of their turns, of which one holds the line that answers.
    return found.map((turn) =>
      turn.key && overlapOf(turn, turn.key) === 0 ? weakened({ ...turn, key: undefined }) : turn,
    );
  }
}
