import { z } from 'zod';
import type { ServerChoice } from '../../main/base/language-choice.ts';
import type { Abilities } from './language-model.ts';
import type { ServerConnection } from './server-connection.ts';

/** For a server that does not say. It is the least that any common one starts with. */
const ASSUMED_CONTEXT_TOKENS = 2048;

export interface ServerAbilities extends Abilities {
  /** Added to each request. A model that thinks aloud would use up its reply before the answer began. */
  noThinking?: object;
}

const BY_TEMPLATE = { chat_template_kwargs: { enable_thinking: false } };

type Found = Partial<Omit<ServerAbilities, 'name'>>;
type Ask = <Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  request?: object,
) => Promise<z.output<Schema> | undefined>;

const listSchema = z.object({
  // Ollama lists no models as null. vLLM gives `max_model_len`, and gateways `context_length`.
  data: z
    .array(z.object({ id: z.string(), max_model_len: z.int().nullish(), context_length: z.int().nullish() }))
    .nullable(),
});

async function fromLlamaCpp(ask: Ask): Promise<Found | undefined> {
  const props = await ask(
    '/props',
    z.object({
      default_generation_settings: z.object({ n_ctx: z.int().positive() }),
      modalities: z.object({ vision: z.boolean() }).optional(),
    }),
  );
  return (
    props && {
      contextTokens: props.default_generation_settings.n_ctx,
      noThinking: BY_TEMPLATE,
      seesPictures: props.modalities?.vision,
    }
  );
}

/** Ollama silently drops what passes the context that it loaded the model with, which is less than the model's own. */
async function fromOllama(ask: Ask, model: string): Promise<Found | undefined> {
  const shown = await ask('/api/show', z.object({ capabilities: z.array(z.string()) }), { model });
  if (!shown) return undefined;
  await ask('/api/generate', z.unknown(), { model });
  const running = await ask(
    '/api/ps',
    z.object({ models: z.array(z.object({ name: z.string(), context_length: z.int() })) }),
  );
  return {
    contextTokens: running?.models.find(({ name }) => name === model)?.context_length,
    seesPictures: shown.capabilities.includes('vision'),
    noThinking: shown.capabilities.includes('thinking') ? { reasoning_effort: 'none' } : undefined,
  };
}

async function fromLmStudio(ask: Ask, model: string): Promise<Found | undefined> {
  const listed = await ask(
    '/api/v0/models',
    z.object({
      data: z.array(
        z.object({ id: z.string(), type: z.string(), loaded_context_length: z.int().optional() }),
      ),
    }),
  );
  const entry = listed?.data.find(({ id }) => id === model);
  return entry && { contextTokens: entry.loaded_context_length, seesPictures: entry.type === 'vlm' };
}

/** What the chosen model can do. The OpenAI protocol has no word for it, so each server is asked in its own way. */
export async function askAbilities(
  connection: ServerConnection,
  choice: ServerChoice,
  signal: AbortSignal,
): Promise<ServerAbilities> {
  const models = (await connection.expect('models', undefined, listSchema, signal)).data ?? [];
  const listed = choice.model
    ? models.find(({ id }) => id === choice.model || id === `${choice.model}:latest`)
    : models.find(({ id }) => !/embed/i.test(id));
  if (!listed) {
    const names = models.slice(0, 10).map(({ id }) => id);
    throw connection.failure(
      names.length > 0
        ? `has no model "${choice.model ?? 'for chat'}". It has ${names.join(', ')}`
        : 'has no models',
    );
  }
  const ask: Ask = async (path, schema, request) =>
    schema.safeParse((await connection.send(path, request, signal)).body).data;
  const found =
    (await fromLlamaCpp(ask)) ?? (await fromOllama(ask, listed.id)) ?? (await fromLmStudio(ask, listed.id));
  return {
    name: listed.id,
    contextTokens:
      choice.contextTokens ??
      found?.contextTokens ??
      listed.max_model_len ??
      listed.context_length ??
      ASSUMED_CONTEXT_TOKENS,
    seesPictures: choice.pictures ?? found?.seesPictures ?? false,
    noThinking: listed.max_model_len ? BY_TEMPLATE : found?.noThinking,
  };
}
