import { dot, toUnitLength } from '../../../native-models/vectors.ts';

/** A unit vector of the voice in a stretch of speech. */
export interface Print {
  vector: Float32Array;
  /** How much speech it was taken from. */
  seconds: number;
}

interface Group {
  sum: Float32Array;
  count: number;
}

/** Two groups are one voice if their prints are this alike on average. */
const SAME_VOICE = 0.36;
/** A print of less speech than this is too rough to found a voice. It joins the nearest. */
const FOUNDING_SECONDS = 1.2;
/** A group of so few prints is as often a laugh or a shout as a person, and needs less likeness to join another. */
const STRAY = { count: 2, likeness: 0.27 };
/** Prints are first grouped this many at a time, so that the work grows in step with the recording. */
const BLOCK = 150;

const likenessOf = (a: Group, b: Group) => dot(a.sum, b.sum) / (a.count * b.count);

function nearest<Item>(items: Iterable<Item>, likeness: (item: Item) => number) {
  let best: { item?: Item; likeness: number } = { likeness: -Infinity };
  for (const item of items) {
    const own = likeness(item);
    if (own > best.likeness) best = { item, likeness: own };
  }
  return best;
}

/** Average-linkage clustering, by following a chain of nearest neighbours until two are each other's. */
function merged(groups: Group[]): Group[] {
  const open = new Set(groups);
  const settled: Group[] = [];
  const chain: Group[] = [];
  while (open.size + chain.length > 0) {
    const last = chain.pop() ?? open.values().next().value!;
    open.delete(last);
    const before = chain.at(-1);
    const { item, likeness } = nearest(before ? [before, ...open] : open, (other) => likenessOf(last, other));
    if (!item || likeness < SAME_VOICE) settled.push(last);
    else if (item === before) {
      chain.pop();
      open.add({ sum: last.sum.map((value, n) => value + item.sum[n]!), count: last.count + item.count });
    } else {
      open.delete(item);
      chain.push(last, item);
    }
  }
  return settled;
}

/** The voices in a recording as unit vectors, in the order in which they first speak, and which one each print is. */
export function clusterVoices(prints: Print[]): { voices: Float32Array[]; voiceOf: number[] } {
  const long = prints.filter(({ seconds }) => seconds >= FOUNDING_SECONDS);
  const founders = (long.length > 0 ? long : prints).map(({ vector }) => ({ sum: vector, count: 1 }));
  const blocks = Map.groupBy(founders, (_, n) => Math.floor(n / BLOCK));
  const groups = merged([...blocks.values()].flatMap(merged));
  const established = groups.filter(({ count }) => count > STRAY.count);
  const isStray = (group: Group) =>
    group.count <= STRAY.count && established.some((other) => likenessOf(group, other) >= STRAY.likeness);
  const centres = groups.filter((group) => !isStray(group)).map(({ sum }) => toUnitLength(sum));
  const chosen = prints.map(({ vector }) => nearest(centres, (centre) => dot(centre, vector)).item!);
  const voices = [...new Set(chosen)];
  return { voices, voiceOf: chosen.map((centre) => voices.indexOf(centre)) };
}
