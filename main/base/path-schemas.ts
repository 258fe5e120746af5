import { isAbsolute, resolve } from 'node:path';
import { z } from 'zod';

export const absolutePath = z.string().refine(isAbsolute, 'expected an absolute path');
/** An absolute path in the form in which the library keeps it. */
export const place = absolutePath.transform((path) => resolve(path));
