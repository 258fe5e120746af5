import { cosine } from '../../native-models/vectors.ts';
import { middleOf, type Range } from '../time/ranges.ts';
import { Store } from './database.ts';
import type { StoredEvidence, VectorRow } from './evidence.ts';

// The evidence of a "voices" analysis has three kinds of row. With only a vector, it is the print of a stretch
// of speech. With only a speaker, which is a number, it is a turn. With both, it is that speaker's voice.

export const SPEAKER_TABLES = `
  -- What the user calls a subtitle's voice tag, the voice that speaks at a time, or just the line at a time.
  -- A later row overrules an earlier, and an empty name takes one away.
  CREATE TABLE speaker_names (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('tag', 'voice', 'line')),
    tag TEXT,
    time REAL,
    name TEXT NOT NULL
  ) STRICT;
  CREATE INDEX speaker_names_by_asset ON speaker_names (asset_id);
  CREATE INDEX evidence_by_speaker ON evidence (speaker, analysis_id) WHERE speaker IS NOT NULL;

  -- A transcript's lines carry their speakers, so whoever keeps them in memory must read them again.
  CREATE TRIGGER count_voices AFTER UPDATE OF complete ON analyses WHEN new.channel = 'voices' BEGIN
    UPDATE analyses SET edits = edits + 1 WHERE asset_id = new.asset_id AND channel = 'speech';
  END;
  CREATE TRIGGER count_names AFTER INSERT ON speaker_names BEGIN
    UPDATE analyses SET edits = edits + 1 WHERE channel = 'speech' AND (asset_id = new.asset_id OR
      new.kind = 'voice' AND asset_id IN (SELECT asset_id FROM analyses WHERE channel = 'voices'));
  END;
`;

interface Naming {
  kind: 'tag' | 'voice' | 'line';
  tag: string | null;
  time: number | null;
  name: string;
}

interface Turn extends Range {
  speaker: string;
}

/** Its range is where it sounds most like itself. */
interface Voice extends Turn {
  vector: Int8Array;
}

/** A voice in another file takes a name if it is this like the one that the user named. */
const SAME_PERSON = 0.58;

const VOICE_ROWS = `evidence JOIN serving_analyses AS analysis ON analysis.id = analysis_id AND channel = 'voices'`;

const holds = ({ start, end }: Range, time: number) => time >= start && time <= end;
const signed = <Row extends { vector: ArrayLike<number> }>(row: Row) => ({
  ...row,
  vector: new Int8Array(row.vector),
});

/** For each line, the speaker of the turns that cover most of it. Both are in order of their start. */
function speakersOf(lines: Range[], turns: Turn[]): (string | undefined)[] {
  let first = 0;
  return lines.map(({ start, end }) => {
    while (turns[first] && turns[first]!.end < start) first++;
    const seconds = new Map<string, number>();
    for (let n = first, turn; (turn = turns[n]) && turn.start <= end; n++) {
      const shared = Math.min(end, turn.end) - Math.max(start, turn.start);
      seconds.set(turn.speaker, (seconds.get(turn.speaker) ?? 0) + shared);
    }
    return [...seconds].sort((a, b) => b[1] - a[1])[0]?.[0];
  });
}

/** Who speaks, and what the user calls them. */
export class SpeakerStore extends Store {
  #known?: { stamp: string; voices: { name: string; vector: Int8Array }[] };

  /** Whether the asset's transcript, once finished, has lines that no voice tag accounts for. */
  hasVoicesToTell(assetId: number): boolean {
    return !!this.sql(
      `SELECT 1 FROM analyses JOIN evidence ON analysis_id = analyses.id
       WHERE asset_id = ? AND channel = 'speech' AND complete AND speaker IS NULL LIMIT 1`,
    ).get(assetId);
  }

  /** The prints of the analysis in hand, unless it has its turns already. */
  ungroupedPrints(assetId: number): VectorRow[] {
    return this.sql<VectorRow>(
      `SELECT evidence.id, start, end, vector FROM analyses JOIN evidence ON analysis_id = analyses.id
       WHERE asset_id = ? AND channel = 'voices' AND NOT complete AND NOT EXISTS (
         SELECT 1 FROM evidence INDEXED BY evidence_by_speaker WHERE speaker = '1' AND analysis_id = analyses.id)
       ORDER BY start`,
    ).all(assetId);
  }

  /** The turns of the asset's newest analysis, whether or not it is finished. */
  latestTurns(assetId: number): Range[] {
    return this.sql<Range>(
      `SELECT start, end FROM evidence WHERE speaker IS NOT NULL AND vector IS NULL
       AND analysis_id = (SELECT max(id) FROM analyses WHERE asset_id = ? AND channel = 'voices')`,
    ).all(assetId);
  }

  #turnsOf(assetId: number): Turn[] {
    return this.sql<Turn>(
      `SELECT start, end, speaker FROM ${VOICE_ROWS}
       WHERE asset_id = ? AND speaker IS NOT NULL AND vector IS NULL ORDER BY start`,
    ).all(assetId);
  }

  #voicesOf(assetId: number): Voice[] {
    return this.sql<Voice>(
      `SELECT start, end, speaker, vector FROM ${VOICE_ROWS}
       WHERE asset_id = ? AND speaker IS NOT NULL AND vector IS NOT NULL`,
    )
      .all(assetId)
      .map(signed);
  }

  #namingsOf(assetId: number, kind: Naming['kind']): Naming[] {
    return this.sql<Naming>('SELECT * FROM speaker_names WHERE asset_id = ? AND kind = ? ORDER BY id').all(
      assetId,
      kind,
    );
  }

  /** The names that the user gave to voices in this very file. A time outlasts any numbering of them. */
  #givenNames(assetId: number, turns: Turn[]): Map<string | undefined, string> {
    return new Map(
      this.#namingsOf(assetId, 'voice').map(({ time, name }) => [
        turns.find((turn) => holds(turn, time!))?.speaker,
        name,
      ]),
    );
  }

  #knownVoices() {
    const stamp = this.sql<string>(
      `SELECT concat(count(*), ' ', max(name.id), ' ', total(analyses.id)) FROM speaker_names AS name
       JOIN analyses USING (asset_id) WHERE kind = 'voice' AND channel = 'voices' AND complete`,
    )
      .pluck()
      .get()!;
    if (this.#known?.stamp !== stamp) {
      const assetIds = this.sql<number>("SELECT DISTINCT asset_id FROM speaker_names WHERE kind = 'voice'")
        .pluck()
        .all();
      const voices = assetIds.flatMap((assetId) => {
        const names = this.#givenNames(assetId, this.#turnsOf(assetId));
        return this.#voicesOf(assetId).map(({ speaker, vector }) => ({
          name: names.get(speaker) ?? '',
          vector,
        }));
      });
      this.#known = { stamp, voices: voices.filter(({ name }) => name) };
    }
    return this.#known.voices;
  }

  static #recognise(vector: Int8Array, known: { name: string; vector: Int8Array }[]): string | undefined {
    return known
      .map(({ name, vector: other }) => ({ name, likeness: cosine(vector, other) }))
      .filter(({ likeness }) => likeness >= SAME_PERSON)
      .sort((a, b) => b.likeness - a.likeness)[0]?.name;
  }

  /** An asset's lines, in time order, with each `speaker` as the user should see it, and the subtitle's own as `tag`. */
  attribute(assetId: number, lines: StoredEvidence[]): StoredEvidence[] {
    const turns = this.#turnsOf(assetId);
    const voiceNames = this.#givenNames(assetId, turns);
    const known = turns.length > 0 ? this.#knownVoices() : [];
    for (const { speaker, vector } of known.length > 0 ? this.#voicesOf(assetId) : [])
      if (!voiceNames.has(speaker)) voiceNames.set(speaker, SpeakerStore.#recognise(vector, known) ?? '');
    const tagNames = new Map(this.#namingsOf(assetId, 'tag').map(({ tag, name }) => [tag, name]));
    const lineNamings = this.#namingsOf(assetId, 'line');
    const voices = speakersOf(lines, turns);
    return lines.map((line, n) => {
      const [tag, voice] = [line.speaker, voices[n]];
      const usual = tag ? tagNames.get(tag) || tag : voice && (voiceNames.get(voice) || `Speaker ${voice}`);
      const own = lineNamings.findLast((naming) => holds(line, naming.time!) && naming.tag === (tag ?? null));
      return { ...line, tag, speaker: own?.name || usual };
    });
  }

  #add(assetId: number, naming: Partial<Naming>): void {
    this.sql('INSERT INTO speaker_names VALUES (NULL, :assetId, :kind, :tag, :time, :name)').run({
      assetId,
      tag: null,
      time: null,
      ...naming,
    });
  }

  /** Gives one line, from `attribute`, to a speaker. */
  nameLine(assetId: number, line: StoredEvidence, name: string): void {
    this.#add(assetId, { kind: 'line', tag: line.tag ?? null, time: middleOf(line), name });
  }

  /** Renames the speaker of these lines, which are all of theirs, from `attribute`. */
  rename(assetId: number, lines: StoredEvidence[], name: string): void {
    const lineNamings = this.#namingsOf(assetId, 'line');
    const { alone = [], usual = [] } = Object.groupBy(lines, (line) =>
      lineNamings.findLast(({ time }) => holds(line, time!))?.name ? 'alone' : 'usual',
    );
    const numbers = new Set(
      speakersOf(
        usual.filter(({ tag }) => !tag),
        this.#turnsOf(assetId),
      ),
    );
    this.atomically(() => {
      for (const line of alone) this.nameLine(assetId, line, name);
      for (const tag of new Set(usual.flatMap(({ tag }) => tag ?? [])))
        this.#add(assetId, { kind: 'tag', tag, name });
      for (const voice of this.#voicesOf(assetId).filter(({ speaker }) => numbers.has(speaker)))
        this.#add(assetId, { kind: 'voice', time: middleOf(voice), name });
    });
  }

  /** Every name that the user has given, and every voice tag. Some may be out of use. */
  names(): string[] {
    // Each step jumps to the next speaker in the index, however many lines lie between.
    return this.sql<string>(
      `WITH RECURSIVE tags (name) AS (
         SELECT '' UNION ALL SELECT (SELECT min(speaker) FROM evidence WHERE speaker > name) FROM tags WHERE name IS NOT NULL
       ) SELECT name FROM (SELECT name FROM tags UNION SELECT name FROM speaker_names) WHERE name GLOB '*[^0-9]*'`,
    )
      .pluck()
      .all();
  }

  /** The assets in which someone of this name may speak. */
  assetsWith(name: string): Set<number> {
    const named = this.sql<number>(
      `SELECT asset_id FROM speaker_names WHERE name = :name UNION
       SELECT asset_id FROM analyses WHERE id IN (SELECT analysis_id FROM evidence WHERE speaker = :name)`,
    )
      .pluck()
      .all({ name });
    const theirs = this.#knownVoices().filter((voice) => voice.name === name);
    if (theirs.length === 0) return new Set(named);
    const alike = this.sql<{ assetId: number; vector: Uint8Array }>(
      `SELECT asset_id AS assetId, vector FROM ${VOICE_ROWS} WHERE speaker BETWEEN '1' AND ':' AND vector IS NOT NULL`,
    )
      .all()
      .filter((row) => SpeakerStore.#recognise(signed(row).vector, theirs));
    return new Set([...named, ...alike.map(({ assetId }) => assetId)]);
  }
}
