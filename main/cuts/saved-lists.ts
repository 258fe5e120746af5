import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import type { Footage, MediaInfo } from '../base/media-info.ts';
import type { SavedClip, SavedCutList } from '../library/cut-lists.ts';
import type { Library } from '../library/library.ts';
import { canBeRead, refuseIfOutside } from './cut.ts';
import type { GivenClip } from './schemas.ts';
import { type Sequence, sequenceOf } from './sequence.ts';
import { findSources } from './sources.ts';

/** A saved list, with all that a display of it needs. */
export interface CutList extends SavedCutList {
  clips: (SavedClip & { file: string; online: boolean })[];
  /** By asset. */
  media: Record<number, MediaInfo>;
  /** What `settings` and the footage come to. */
  sequence: Sequence;
}

export async function openCutList(library: Library, id: number, job: Job): Promise<CutList> {
  const list = library.cutLists.get(id);
  const clips = await findSources(library, list.clips, job);
  return {
    ...list,
    clips: clips.map(({ source, ...clip }) => ({
      ...clip,
      assetId: source.assetId!,
      file: source.path,
      online: canBeRead(source),
    })),
    media: Object.fromEntries(clips.map(({ source }) => [source.assetId!, source.media])),
    sequence: sequenceOf({ clips, settings: list.settings }),
  };
}

/** A saved list holds footage by its content, so it takes only files that the library knows. */
export function toSavedClips(library: Library, clips: GivenClip[]): SavedClip[] {
  const assets = new Map<number | string, { id: number } & Footage>();
  function assetOf(key: number | string) {
    const id = typeof key === 'number' ? key : library.assets.atPath(key)?.id;
    if (id === undefined) throw new RushesError('not-found', `${key} is not in the library. Add it first.`);
    const { media, paths } = library.cutLists.source(id);
    return assets.set(key, { id, media, path: paths[0]! }).get(key)!;
  }
  return clips.map(({ assetId, file, start, end, note }, index) => {
    const asset = assets.get(assetId ?? file!) ?? assetOf(assetId ?? file!);
    refuseIfOutside(asset, start, index + 1);
    return { assetId: asset.id, start, end, note };
  });
}
