import { z } from 'zod';
import { RushesError } from '../../main/base/errors.ts';
import type { ServerChoice } from '../../main/base/language-choice.ts';

const DEFAULT_TIMEOUT_SECONDS = 240;

const complaintSchema = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ message: z.string() }).transform(({ message }) => message),
]);

export interface ServerReply {
  status: number;
  /** Undefined unless it was JSON. */
  body: unknown;
}

const isOnThisMachine = (url: string): boolean =>
  /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

/** The only way by which anything is sent to a language-model server. */
export class ServerConnection {
  /** Where the OpenAI-compatible paths begin, ending in a slash. */
  readonly #base: URL;
  readonly #key?: string;
  readonly #timeoutSeconds: number;

  constructor({ url, consentTo, timeoutSeconds }: ServerChoice, key?: string) {
    this.#base = new URL(url);
    this.#base.pathname = `${this.#base.pathname.replace(/(\/chat\/completions)?\/*$/, '') || '/v1'}/`;
    this.#key = key;
    this.#timeoutSeconds = timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
    if (!isOnThisMachine(url) && consentTo !== this.#base.origin) {
      throw new RushesError(
        'needs-consent',
        `${this.#base.host} is another machine, and would be sent words and pictures from your footage. Allow that in Settings, or with --allow-remote.`,
      );
    }
  }

  /** POSTs `request`, or GETs if there is none. A `path` with a leading slash starts at the server's root. */
  async send(path: string, request: object | undefined, signal: AbortSignal): Promise<ServerReply> {
    const timeout = AbortSignal.timeout(this.#timeoutSeconds * 1000);
    try {
      const response = await fetch(new URL(path, this.#base), {
        ...(request && { method: 'POST', body: JSON.stringify(request) }),
        headers: {
          'content-type': 'application/json',
          ...(this.#key && { authorization: `Bearer ${this.#key}` }),
        },
        // A redirect could lead to a machine that the user did not name.
        redirect: 'manual',
        signal: AbortSignal.any([signal, timeout]),
      });
      const body: unknown = await response.json().catch((error: unknown) => {
        if (!(error instanceof SyntaxError)) throw error;
      });
      return { status: response.status, body };
    } catch (error) {
      signal.throwIfAborted();
      if (timeout.aborted) throw this.failure(`gave no reply in ${this.#timeoutSeconds} s`);
      const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      throw this.failure(`cannot be reached (${code ?? message}). Check that it is running`);
    }
  }

  /** As `send`, for a request that must succeed with a reply of a known shape. */
  async expect<Schema extends z.ZodType>(
    path: string,
    request: object | undefined,
    schema: Schema,
    signal: AbortSignal,
  ): Promise<z.output<Schema>> {
    const { status, body } = await this.send(path, request, signal);
    if (status === 401 || status === 403) throw this.failure(this.#key ? 'rejected the key' : 'needs a key');
    if (status >= 300) {
      const complaint = complaintSchema.safeParse(body).data?.slice(0, 300).replace(/\.$/, '');
      throw this.failure(`answered ${status}${complaint ? `: ${complaint}` : ''}`);
    }
    const parsed = schema.safeParse(body);
    if (!parsed.success) throw this.failure('does not answer as an OpenAI-compatible server does');
    return parsed.data;
  }

  failure(what: string): RushesError {
    return new RushesError('model-unavailable', `The language-model server at ${this.#base.host} ${what}.`);
  }
}
