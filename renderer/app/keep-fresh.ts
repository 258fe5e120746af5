import type { LibraryStatus } from '../../main/library/status.ts';
import { call } from '../bridge/calls.ts';
import { refreshCutList } from '../cut-list/cut-list.ts';
import { refreshShelf } from '../guide/guide.ts';
import { keepIndexing, useLibrary } from '../library/library.ts';
import { reopen, usePlayer } from '../player/player.ts';
import { searchAgain } from '../search/search.ts';
import { queries } from './queries.ts';

/** While footage is being indexed, results are brought up to date no more often than this. */
const REFRESH_MILLISECONDS = 2500;
/** The window's first frames come before anything that loads models. */
const SETTLING_MILLISECONDS = 400;

const placesOf = (status?: LibraryStatus) => JSON.stringify([status?.assets, status?.sources]);
const evidenceOf = (status?: LibraryStatus) => JSON.stringify(status?.channels.map(({ done }) => done));

let refreshing: 'resting' | 'due' | undefined;

/** At once, and then at most once in each interval. */
function refreshAnswers(): void {
  if (refreshing) return void (refreshing = 'due');
  refreshing = 'resting';
  void queries.invalidateQueries({ queryKey: ['library'] });
  searchAgain();
  setTimeout(() => {
    const due = refreshing === 'due';
    refreshing = undefined;
    if (due) refreshAnswers();
  }, REFRESH_MILLISECONDS);
}

async function refreshPlaces(): Promise<void> {
  await Promise.all([refreshCutList(), refreshShelf()]);
  const source = usePlayer.getState().deck?.source;
  if (!source) return;
  const { path, online } = await call('footage', { assetId: source.assetId });
  if (path !== source.path || online !== source.online) await reopen();
}

/** Makes every panel follow the library. Failures here are the library's own, which its status reports. */
export function keepFresh(): void {
  let [started, warm] = [false, false];
  useLibrary.subscribe(({ status }, { status: before }) => {
    if (!status || status === before) return;
    const moved = placesOf(status) !== placesOf(before);
    if (moved) refreshPlaces().catch(() => {});
    if (before && (moved || evidenceOf(status) !== evidenceOf(before))) refreshAnswers();
    if (!started && status.sources.length > 0) {
      started = true;
      setTimeout(() => void keepIndexing(), SETTLING_MILLISECONDS);
    }
    if (!warm && status.channels.some(({ done }) => done > 0)) {
      warm = true;
      setTimeout(() => void call('warmUp', {}).catch(() => {}), SETTLING_MILLISECONDS);
    }
  });
  addEventListener('focus', () => void refreshPlaces().catch(() => {}));
}
