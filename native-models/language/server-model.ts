import { z } from 'zod';
import { RushesError } from '../../main/base/errors.ts';
import type { ServerChoice } from '../../main/base/language-choice.ts';
import { type Exchange, LanguageModel } from './language-model.ts';
import { askAbilities, type ServerAbilities } from './server-abilities.ts';
import { ServerConnection } from './server-connection.ts';

const completionSchema = z.object({
  choices: z
    .array(
      z.object({
        message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
        finish_reason: z.string().nullish(),
      }),
    )
    .min(1),
});

const asPart = (jpeg: Uint8Array) => ({
  type: 'image_url',
  image_url: { url: `data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}` },
});

/** A model behind an OpenAI-compatible server. */
export class ServerModel extends LanguageModel {
  readonly #connection: ServerConnection;
  readonly #noThinking?: object;

  static async connect(
    choice: ServerChoice,
    key: string | undefined,
    signal: AbortSignal,
  ): Promise<ServerModel> {
    const connection = new ServerConnection(choice, key);
    return new ServerModel(connection, await askAbilities(connection, choice, signal));
  }

  private constructor(connection: ServerConnection, abilities: ServerAbilities) {
    super(abilities);
    this.#connection = connection;
    this.#noThinking = abilities.noThinking;
  }

  protected async complete(exchange: Exchange, signal: AbortSignal): Promise<string> {
    const { system, user, pictures, schema, replyTokens, temperature } = exchange;
    const request = {
      model: this.name,
      messages: [
        { role: 'system', content: system },
        {
          role: 'user',
          content: pictures.length > 0 ? [...pictures.map(asPart), { type: 'text', text: user }] : user,
        },
      ],
      response_format: { type: 'json_schema', json_schema: { name: 'reply', schema } },
      max_tokens: replyTokens,
      temperature,
      seed: 1,
      ...this.#noThinking,
    };
    const { choices } = await this.#connection.expect('chat/completions', request, completionSchema, signal);
    const { message, finish_reason } = choices[0]!;
    if (message.refusal || finish_reason === 'content_filter') {
      throw new RushesError(
        'bad-reply',
        `${this.name} refused: ${message.refusal ?? 'its content filter stopped the reply.'}`,
      );
    }
    return message.content ?? '';
  }
}
