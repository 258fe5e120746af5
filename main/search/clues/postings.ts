/** Appends `value` to the list under `key`, unless it has just been put there. */
export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (!list) lists.set(key, [value]);
  else if (list.at(-1) !== value) list.push(value);
}

export function intersect(lists: readonly (readonly number[])[]): readonly number[] {
  return lists
    .toSorted((a, b) => a.length - b.length)
    .reduce((common, list) => {
      const kept = new Set(common);
      return list.filter((id) => kept.has(id));
    });
}
