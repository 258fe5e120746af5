import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { homeFolder } from './folders.ts';
import { languageChoiceSchema } from './language-choice.ts';
import { absolutePath } from './path-schemas.ts';
import { readUtf8File } from './text-file.ts';
import { parseJson, validate } from './validate.ts';

const DEVICES = ['cpu', 'dml', 'coreml', 'cuda', 'webgpu'] as const;
export type Device = (typeof DEVICES)[number];

export const SPEECH_SIZES = ['tiny', 'base', 'small'] as const;
export type SpeechSize = (typeof SPEECH_SIZES)[number];

/** What a user may set for this computer. Whatever is absent, Rushes chooses. */
export const settingsSchema = z
  .strictObject({
    device: z.enum(DEVICES),
    speechModel: z.enum(SPEECH_SIZES),
    modelsFolder: absolutePath,
    ffmpeg: absolutePath,
    ffprobe: absolutePath,
    languageModel: languageChoiceSchema,
  })
  .partial();

export type Settings = z.infer<typeof settingsSchema>;

const settingsPath = () => join(homeFolder(), 'settings.json');

export function readSettings(): Settings {
  const path = settingsPath();
  return existsSync(path) ? validate(settingsSchema, parseJson(readUtf8File(path), path), path) : {};
}

/** Stores `changes`; a null gives that choice back to Rushes. */
export function changeSettings(changes: Record<string, unknown>): Settings {
  const merged = Object.entries({ ...readSettings(), ...changes }).filter(([, value]) => value !== null);
  const settings = validate(settingsSchema, Object.fromEntries(merged), 'Settings');
  mkdirSync(homeFolder(), { recursive: true });
  writeFileAtomic.sync(settingsPath(), `${JSON.stringify(settings, null, 2)}\n`);
  return settings;
}
