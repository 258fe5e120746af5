import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ServerChoice } from '../../main/base/language-choice.ts';

/** One prompt, as the server received it. */
export interface Asked {
  instructions: string;
  material: Record<string, unknown>;
  pictures: number;
  /** The properties of the reply's schema, which tell one kind of prompt from another. */
  wants: string[];
  headers: IncomingHttpHeaders;
}

/** An object is sent as the model's JSON reply, a string as its reply verbatim. A function writes the response itself. */
export type Scripted = object | string | ((response: ServerResponse) => void);

interface ChatRequest {
  messages: [{ content: string }, { content: string | { type: string; text?: string }[] }];
  response_format: { json_schema: { schema: { properties?: object } } };
}

export const sendJson = (response: ServerResponse, body: unknown, status = 200): void =>
  void response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

/**
 * An OpenAI-compatible server on this machine that replies as `script` says. To use it:
 * `changeSettings({ languageModel: server.choice })`. It runs in the test's process, so a command line that
 * calls it must not be started with a blocking call.
 */
export async function scriptedServer(
  script: (asked: Asked) => Scripted,
  { contextTokens = 8192, pictures = false } = {},
) {
  const asked: Asked[] = [];

  function complete(
    { messages, response_format }: ChatRequest,
    headers: IncomingHttpHeaders,
    response: ServerResponse,
  ) {
    const [system, { content }] = messages;
    const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    asked.push({
      instructions: system.content,
      material: JSON.parse(parts.at(-1)!.text!) as Asked['material'],
      pictures: parts.length - 1,
      wants: Object.keys(response_format.json_schema.schema.properties ?? {}),
      headers,
    });
    const reply = script(asked.at(-1)!);
    if (typeof reply === 'function') return void reply(response);
    const message = { content: typeof reply === 'string' ? reply : JSON.stringify(reply) };
    sendJson(response, { choices: [{ message, finish_reason: 'stop' }] });
  }

  const server = createServer((request, response) => {
    if (request.url === '/v1/chat/completions') {
      void json(request).then((body) => complete(body as ChatRequest, request.headers, response));
    } else if (request.url === '/v1/models') sendJson(response, { data: [{ id: 'scripted' }] });
    else if (request.url === '/props') {
      sendJson(response, {
        default_generation_settings: { n_ctx: contextTokens },
        modalities: { vision: pictures },
      });
    } else sendJson(response, { error: 'not found' }, 404);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    choice: { kind: 'server', url } satisfies ServerChoice,
    asked,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
