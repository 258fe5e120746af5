import { isOnThisComputer } from '../../native-models/model-files.ts';
import { type ModelName, modelNamed } from '../../native-models/models.ts';
import { skipBecause } from './skip.ts';

/**
 * For `describe.skipIf`: whether any of these models, which `npm run models:test` provides, is missing.
 * It says which. With RUSHES_NO_SKIP=1 a missing model is a failure instead.
 */
export function lacks(...names: ModelName[]): boolean {
  const missing = names.map((name) => modelNamed(name).source).filter((source) => !isOnThisComputer(source));
  const titles = missing.map(({ title }) => title).join(', ');
  return skipBecause(titles && `${titles} not found. \`npm run models:test\` says why.`);
}
