/** Premiere writes `file://localhost/D%3a/…`, Resolve's XML `file://localhost/D:/…` on Windows, and the rest `file:///D:/…`. */
export type UrlStyle = 'premiere' | 'resolve' | 'standard';

/** Resolve cannot read an XML entity in a URL, so nothing that needs one may be left. */
const encode = (segment: string) =>
  encodeURIComponent(segment.toWellFormed()).replace(
    /[!'()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );

const encodeAll = (segments: string[]) => segments.map(encode).join('/');

/** Without the prefix that Windows gives long paths. */
const shortForm = (path: string) => path.replace(/^\\\\\?\\UNC\\/i, '\\\\').replace(/^\\\\\?\\/, '');

export const isNetworkPath = (path: string): boolean => shortForm(path).startsWith('\\\\');

/** The URL of an absolute path from any system, whichever system this is. */
export function fileUrl(path: string, style: UrlStyle): string {
  if (path.startsWith('/'))
    return `file://${style === 'premiere' ? 'localhost' : ''}${encodeAll(path.split('/'))}`;
  const segments = shortForm(path).split(/[\\/]/);
  if (isNetworkPath(path)) return `file:${encodeAll(segments)}`;
  const [drive = '', ...rest] = segments;
  const root = style === 'premiere' ? drive.replace(':', '%3a') : drive;
  return `file://${style === 'standard' ? '' : 'localhost'}/${root}/${encodeAll(rest)}`;
}
