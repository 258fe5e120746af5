import { readdir, readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol } from 'electron';
import { type ErrorCode, RushesError, toFailure } from '../base/errors.ts';
import { unwatchedJob } from '../base/job.ts';
import { validate } from '../base/validate.ts';
import { streamStretch, stretchSchema } from '../media/playback.ts';
import { fileResponse } from './file-response.ts';
import type { Workers } from './workers.ts';

const SCHEME = 'rushes';
export const PAGE_URL = `${SCHEME}://app/index.html`;

const PAGE_FOLDER = join(import.meta.dirname, 'renderer');
const PAGE_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
};
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // The dialog and panel libraries write style elements.
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "media-src 'self' blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const STATUSES: Partial<Record<ErrorCode, number>> = { 'not-found': 404, 'invalid-input': 400 };

/** Must be called before Electron is ready. */
export function declareProtocol(): void {
  const privileges = { standard: true, secure: true, stream: true, supportFetchAPI: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

async function pageResponse(name: string): Promise<Response> {
  if (!(await readdir(PAGE_FOLDER)).includes(name)) throw new RushesError('not-found', 'Not found.');
  return new Response(await readFile(join(PAGE_FOLDER, name)), {
    headers: {
      'Content-Type': PAGE_TYPES[extname(name)]!,
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
    },
  });
}

/** Media is named by its asset's number and never by a path, so nothing outside the library can be asked for. */
async function respond(request: Request, workers: Workers): Promise<Response> {
  const url = new URL(request.url);
  const [, kind, id] = /^\/(file|stretch|thumbnail|frame|filmstrip)\/(\d+)$/.exec(url.pathname) ?? [];
  if (!kind) return pageResponse(url.pathname.slice(1));

  const assetId = Number(id);
  const numbers = Object.fromEntries([...url.searchParams].map(([name, value]) => [name, Number(value)]));
  const job = { ...unwatchedJob, signal: request.signal };
  if (kind === 'file' || kind === 'stretch') {
    const footage = await workers.call('footage', { assetId }, job);
    if (!footage.online) throw new RushesError('not-found', `${footage.path} is offline.`);
    if (kind === 'file') return fileResponse(footage.path, request.headers.get('Range'));
    return new Response(await streamStretch(footage, validate(stretchSchema, numbers, 'Playback')), {
      headers: { 'Content-Type': 'video/mp4', 'Cache-Control': 'no-store' },
    });
  }
  const jpeg = await workers.call(
    kind as 'thumbnail' | 'frame' | 'filmstrip',
    { ...numbers, assetId } as never,
    job,
  );
  return new Response(jpeg as Uint8Array<ArrayBuffer>, { headers: { 'Content-Type': 'image/jpeg' } });
}

export function serveProtocol(workers: Workers): void {
  protocol.handle(SCHEME, (request) =>
    respond(request, workers).catch((error: unknown) => {
      const { code, message } = toFailure(error);
      return new Response(message, { status: STATUSES[code] ?? 500 });
    }),
  );
}
