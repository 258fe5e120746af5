/** Gives a function that returns what `make` made, and makes it again whenever `revision` has changed. */
export function keptWhile<Revision, Value>(
  revision: () => Revision,
  make: (revision: Revision) => Value,
): () => Value {
  let kept: { revision: Revision; value: Value } | undefined;
  return () => {
    const now = revision();
    if (!kept || kept.revision !== now) kept = { revision: now, value: make(now) };
    return kept.value;
  };
}
