import { z } from 'zod';
import { absolutePath } from './path-schemas.ts';

const serverChoiceSchema = z.strictObject({
  kind: z.literal('server'),
  url: z
    .url({ protocol: /^https?$/, abort: true, error: 'expected an address such as http://localhost:11434' })
    .refine(
      (url) => !/\?|\/\/[^/]*@/.test(url),
      'an address takes no key or password: give the key by itself',
    ),
  /** The first chat model that the server lists, if absent. */
  model: z.string().min(1).optional(),
  /** The origin on another machine to which the user agreed to send footage. */
  consentTo: z.string().optional(),
  /** Set if the keychain holds its key, so that it is not asked otherwise. */
  hasKey: z.literal(true).optional(),
  /** These two override what the server says of itself. */
  contextTokens: z.int().min(1024).optional(),
  pictures: z.boolean().optional(),
  /** `fetch` itself gives up after 300 s. */
  timeoutSeconds: z.number().positive().max(300).optional(),
});

export const languageChoiceSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('built-in') }),
  z.strictObject({
    kind: z.literal('file'),
    path: absolutePath,
  }),
  serverChoiceSchema,
]);

export type ServerChoice = z.infer<typeof serverChoiceSchema>;
export type LanguageChoice = z.infer<typeof languageChoiceSchema>;
