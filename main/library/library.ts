import { join } from 'node:path';
import { AnalysisStore } from './analyses.ts';
import { AnswerStore } from './answers.ts';
import { AssetStore } from './assets.ts';
import { CopyStore } from './copies.ts';
import { CutListStore } from './cut-lists.ts';
import { openDatabase } from './database.ts';
import { EvidenceStore } from './evidence.ts';
import { FinderStore } from './finder.ts';
import { MIGRATIONS } from './migrations.ts';
import { NoticeStore } from './notices.ts';
import { OverviewStore } from './overview.ts';
import { QueueStore } from './queue.ts';
import { ShotStore } from './shots.ts';
import { SavedSearchStore } from './saved-searches.ts';
import { SlabStore } from './slabs.ts';
import { SoundAndLineStore } from './sounds-and-lines.ts';
import { SpeakerStore } from './speakers.ts';
import { SubtitleStore } from './subtitles.ts';
import { TranscriptStore } from './transcripts.ts';
import { TutorialStore } from './tutorials.ts';
import { UserRecordStore } from './user-records.ts';

export const DATABASE_NAME = 'library.sqlite';

export type Library = ReturnType<typeof openLibrary>;

/** Opens the library in `folder`, creating it if need be. Several processes may have one open at once. */
export function openLibrary(folder: string) {
  const db = openDatabase(join(folder, DATABASE_NAME), MIGRATIONS);
  const readRevision = db
    .prepare<[], string>("SELECT data_version || '.' || total_changes() FROM pragma_data_version")
    .pluck();
  const revision = () => readRevision.get()!;
  const assets = new AssetStore(db);
  const soundsAndLines = new SoundAndLineStore(db);
  const speakers = new SpeakerStore(db);
  const evidence = new EvidenceStore(db, speakers);
  const slabs = new SlabStore(db, folder, evidence);
  return {
    folder,
    assets,
    notices: new NoticeStore(db),
    analyses: new AnalysisStore(db, soundsAndLines, slabs),
    slabs,
    queue: new QueueStore(db),
    transcripts: new TranscriptStore(db),
    overview: new OverviewStore(db, { assets: () => assets.revision(), library: revision }),
    finder: new FinderStore(db, () => assets.revision()),
    soundsAndLines,
    evidence,
    speakers,
    shots: new ShotStore(db),
    subtitles: new SubtitleStore(db),
    tutorials: new TutorialStore(db),
    cutLists: new CutListStore(db),
    savedSearches: new SavedSearchStore(db),
    copies: new CopyStore(db),
    userRecords: new UserRecordStore(db),
    answers: new AnswerStore(db),
    /** Everything that `work` writes is stored, or nothing. */
    atomically: <Result>(work: () => Result): Result => db.transaction(work).immediate(),
    /** Everything that `work` reads is as it was at one instant. */
    atOneInstant: <Result>(work: () => Result): Result => db.transaction(work).deferred(),
    /** Changes whenever any process has written to the library. */
    revision,
    [Symbol.dispose]: () => void db.close(),
  };
}
