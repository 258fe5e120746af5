import type { CommandName, InputOf, ResultOf } from '../../main/api/commands.ts';
import type { ErrorCode, Failure, Outcome } from '../../main/base/errors.ts';
import type { Progress } from '../../main/base/job.ts';
import type { ServiceInput, ServiceName, ServiceResult } from '../../main/desktop/services.ts';
import type { Bridge } from '../../preload/bridge.ts';

declare global {
  interface Window {
    rushes: Bridge;
  }
}

class CallError extends Error {
  readonly code: ErrorCode;

  constructor({ code, message }: Failure) {
    super(message);
    this.code = code;
  }
}

export const failedWith = (error: unknown, code: ErrorCode): boolean =>
  error instanceof CallError && error.code === code;

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

const watchers = new Map<string, CallOptions['onProgress']>();
window.rushes.onProgress((id, progress) => watchers.get(id)?.(progress));

function valueOf(outcome: Outcome<unknown>): unknown {
  if (outcome.ok) return outcome.value;
  throw new CallError(outcome.error);
}

/** Runs a command of the table that the command line uses too. */
export async function call<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  { signal, onProgress }: CallOptions = {},
): Promise<ResultOf<Name>> {
  const id = crypto.randomUUID();
  const cancel = () => window.rushes.cancel(id);
  watchers.set(id, onProgress);
  signal?.addEventListener('abort', cancel);
  try {
    return valueOf(await window.rushes.command(id, name, input)) as ResultOf<Name>;
  } finally {
    watchers.delete(id);
    signal?.removeEventListener('abort', cancel);
  }
}

/** Asks for something of the operating system: a dialog, the file manager, a drag. */
export async function desktop<Name extends ServiceName>(
  name: Name,
  input: ServiceInput<Name>,
): Promise<ServiceResult<Name>> {
  return valueOf(await window.rushes.service(name, input)) as ServiceResult<Name>;
}

export function mediaUrl(
  kind: 'file' | 'stretch' | 'thumbnail' | 'frame' | 'filmstrip',
  assetId: number,
  numbers: Record<string, number | undefined> = {},
): string {
  const given = Object.entries(numbers).filter(([, value]) => value !== undefined);
  return `/${kind}/${assetId}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}
