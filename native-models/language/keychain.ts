import type { AsyncEntry } from '@napi-rs/keyring';
import { RushesError } from '../../main/base/errors.ts';

/** For a computer with no keychain, such as a render server. */
export const KEY_VARIABLE = 'RUSHES_LANGUAGE_KEY';

/** A key belongs to one origin, so a change of address never sends it elsewhere. */
async function withEntry<Result>(url: string, use: (entry: AsyncEntry) => Promise<Result>) {
  try {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    // Linux's other store forgets at the next restart.
    return await use(new AsyncEntry('Rushes', new URL(url).origin, { linux: { store: 'secret-service' } }));
  } catch (error) {
    throw new RushesError(
      'model-unavailable',
      `The system's keychain cannot be used (${(error as Error).message}). Unlock it, or give the key in ${KEY_VARIABLE}.`,
    );
  }
}

export const readKey = async (url: string): Promise<string | undefined> =>
  (await withEntry(url, (entry) => entry.getPassword())) ?? undefined;

export const storeKey = (url: string, key: string): Promise<void> =>
  withEntry(url, (entry) => entry.setPassword(key));

export const forgetKey = (url: string): Promise<boolean> => withEntry(url, (entry) => entry.deletePassword());
