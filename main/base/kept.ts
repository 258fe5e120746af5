/** Gives a function that returns what `make` made, and makes it again whenever `revision` has changed. */
export function keptWhile<Value>(revision: () => unknown, make: () => Value): () => Value {
  let kept: { revision: unknown; value: Value } | undefined;
  return () => {
    const now = revision();
    if (!kept || kept.revision !== now) kept = { revision: now, value: make() };
    return kept.value;
  };
}
