import type { Models } from '../../../native-models/models.ts';
import { dot } from '../../../native-models/vectors.ts';
import { attempt, unwrap } from '../../base/errors.ts';
import { CHANNELS } from '../../base/evidence.ts';
import type { CameraMove, ShotSize } from '../../base/shots.ts';
import type { Library } from '../../library/library.ts';
import { lengthOf } from '../../time/ranges.ts';
import type { Asking, ContentSearch } from '../content-search.ts';
import { narrowedTo } from '../combine.ts';
import { type Finding, isMatch, weakened } from '../findings.ts';
import type { Scope } from '../hit.ts';
import { contentTerms } from '../words.ts';
import { fitToSize, nearnessAxis } from './shot-size.ts';
import { mayNameAThing, readShotWords, type ShotQuery } from './shot-words.ts';

const MOST_ROWS = 4000;
/** Sizes shade into each other, so with a subject to go by, a shot that is nearly the size will do. */
const NEAR_ENOUGH = 0.3;

/** Finds a query that may ask for a size of shot or a movement of the camera. */
export class ShotSearch {
  readonly #library: Library;
  readonly #models: Models;
  readonly #content: ContentSearch;

  constructor(library: Library, models: Models, content: ContentSearch) {
    this.#library = library;
    this.#models = models;
    this.#content = content;
  }

  async find(query: string, asking: Asking): Promise<Finding[]> {
    const { channels = CHANNELS, scope } = asking;
    const asked = channels.includes('picture') && this.#content.picture.hasAny(scope) && readShotWords(query);
    if (!asked) return this.#content.find(query, asking);
    // The same words may be said or written.
    const others = channels.filter((channel) => channel !== 'picture' || mayNameAThing(query));
    const [shots, elsewhere] = await Promise.all([
      attempt(() => this.#findShots(asked, asking)),
      others.length > 0 ? this.#content.find(query, { ...asking, channels: others }) : [],
    ]);
    if (!shots.ok && shots.error.code === 'model-unavailable') return this.#content.find(query, asking);
    return [...unwrap(shots), ...elsewhere];
  }

  async #findShots({ size, moves, subject }: ShotQuery, asking: Asking): Promise<Finding[]> {
    let found: Finding[];
    if (contentTerms(subject).length > 0) {
      found = await this.#content.find(subject, { ...asking, channels: ['picture'] });
      if (size) found = await this.#preferSize(found, size, asking);
    } else if (size) found = await this.#allOfSize(size, asking);
    else return this.#allWithMoves(moves!, asking.scope, asking);
    if (!moves) return found;
    return narrowedTo(found, this.#allWithMoves(moves, new Set(found.map(({ assetId }) => assetId)), asking));
  }

  /** A longer move is a surer one, and of more use. */
  #allWithMoves(moves: CameraMove[], scope: Scope, { notes }: Asking): Finding[] {
    if (!this.#library.shots.hasMoves())
      notes.add('Camera movement is found in the last stage of indexing, which has not run yet.');
    return this.#library.shots.withMoves(moves, scope, MOST_ROWS).map(({ assetId, move, ...range }) => ({
      ...range,
      assetId,
      score: 0.95 - 0.35 / (1 + lengthOf(range) / 4),
      reasons: [{ ...range, kind: 'camera', text: move }],
    }));
  }

  async #allOfSize(size: ShotSize, { scope, job }: Asking): Promise<Finding[]> {
    const axis = await nearnessAxis(this.#models, job);
    const length = Math.sqrt(dot(axis, axis));
    const sights = await this.#content.picture.sightsAlong(axis, scope, (cosine) =>
      fitToSize(size, cosine * length),
    );
    return sights.map(({ assetId, vector, ...range }) => ({
      ...range,
      assetId,
      score: fitToSize(size, dot(axis, vector)),
      look: vector,
      reasons: [{ ...range, kind: 'picture', text: size }],
    }));
  }

  /** Shots of another size stay matches only if there is none of this size, and they are not far from it. */
  async #preferSize(found: Finding[], size: ShotSize, { job }: Asking): Promise<Finding[]> {
    const axis = await nearnessAxis(this.#models, job);
    const fitOf = ({ look }: Finding, wanted = size) => (look ? fitToSize(wanted, dot(axis, look)) : 0);
    const isRight = (finding: Finding) => fitOf(finding) >= NEAR_ENOUGH;
    const isOpposite = (finding: Finding) =>
      size !== 'medium' && fitOf(finding, size === 'wide' ? 'close-up' : 'wide') > 0.9;
    const hasRight = found.some((finding) => isMatch(finding) && isRight(finding));
    return found.map((finding) => {
      if (isRight(finding))
        return { ...finding, reasons: finding.reasons.map((reason) => ({ ...reason, text: size })) };
      return hasRight || isOpposite(finding) ? weakened(finding) : finding;
    });
  }
}
