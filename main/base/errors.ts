export type ErrorCode =
  | 'invalid-input'
  | 'not-found'
  | 'unreadable-media'
  | 'tool-missing'
  | 'model-unavailable'
  | 'bad-reply'
  | 'needs-consent'
  | 'process-crashed'
  | 'library-unusable'
  | 'disk-full'
  | 'cancelled'
  | 'internal';

/** A failure that a user can act on. Its message names the cause and, where there is one, the cure. */
export class RushesError extends Error {
  override readonly name = 'RushesError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The one shape in which a failure crosses a process boundary. */
export interface Failure {
  code: ErrorCode;
  message: string;
}

export type Outcome<Value> = { ok: true; value: Value } | { ok: false; error: Failure };

export function toFailure(error: unknown): Failure {
  if (error instanceof RushesError) return { code: error.code, message: error.message };
  if (!(error instanceof Error)) return { code: 'internal', message: String(error) };
  if (error.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled.' };
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'SQLITE_FULL' || code === 'ENOSPC') {
    return { code: 'disk-full', message: 'The disk is full. Nothing is lost: make room, and try again.' };
  }
  if (/^SQLITE_(IOERR|READONLY|CORRUPT|CANTOPEN|BUSY)/.test(code ?? '')) {
    return {
      code: 'library-unusable',
      message: `Cannot use the library: ${error.message}. Check that its disk is connected and has room.`,
    };
  }
  return { code: 'internal', message: error.message };
}

export async function attempt<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, error: toFailure(error) };
  }
}

export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if (outcome.ok) return outcome.value;
  throw new RushesError(outcome.error.code, outcome.error.message);
}

/** Whether a failure is not one file's, so that going on to the next would be no use. */
export const stopsEverything = ({ code }: Failure): boolean =>
  ['cancelled', 'tool-missing', 'disk-full', 'library-unusable'].includes(code);

/** For `.catch`: turns one kind of failure into `undefined`, and lets every other through. */
export const unless =
  (code: ErrorCode) =>
  (error: unknown): undefined => {
    if (toFailure(error).code !== code) throw error;
  };
