/** For `skipIf`: says why tests are skipped, if there is a `reason`. With RUSHES_NO_SKIP=1 that is a failure instead. */
export function skipBecause(reason: string | false | undefined): boolean {
  if (!reason) return false;
  if (process.env.RUSHES_NO_SKIP === '1') throw new Error(reason);
  console.warn(`Skipped: ${reason}`);
  return true;
}
