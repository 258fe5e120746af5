import { z } from 'zod';
import { absolutePath, place } from '../base/path-schemas.ts';

export const nothing = z.strictObject({});

export const seconds = z.number().nonnegative();

/** Footage, by its asset's id or by a path. */
export const assetName = z.union([z.int(), place], 'expected an absolute path');

/** The files and folders that a search or an answer is kept to. */
export const within = z.array(absolutePath).min(1).optional();

export const atMost = (characters: number, text = z.string()) =>
  text.max(characters, `too long: the limit is ${characters} characters`);
