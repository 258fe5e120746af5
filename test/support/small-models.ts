import { isOnThisComputer } from '../../native-models/model-files.ts';
import { type ModelName, modelNamed } from '../../native-models/models.ts';

/**
 * For `describe.skipIf`: whether any of these models, which `npm run models:test` provides, is missing.
 * It says which. With RUSHES_NO_SKIP=1 a missing model is a failure instead.
 */
export function lacks(...names: ModelName[]): boolean {
  const missing = names.map((name) => modelNamed(name).source).filter((source) => !isOnThisComputer(source));
  if (missing.length === 0) return false;
  const reason = `${missing.map(({ title }) => title).join(', ')} not found. \`npm run models:test\` says why.`;
  if (process.env.RUSHES_NO_SKIP === '1') throw new Error(reason);
  console.warn(`Skipped: ${reason}`);
  return true;
}
