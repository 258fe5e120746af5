import { LRUCache } from 'lru-cache';

/** Several channels ask for a query's vector, and then the full search that follows a quick one does. */
export function keepingRecent(
  embed: (text: string) => Promise<Float32Array>,
): (text: string) => Promise<Float32Array> {
  const recent = new LRUCache<string, Float32Array>({ max: 6 });
  return async (text) => {
    const vector = recent.get(text) ?? (await embed(text));
    recent.set(text, vector);
    return vector;
  };
}
