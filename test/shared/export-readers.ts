import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../../main/base/folders.ts';
import { acquireLock } from '../../main/base/lock.ts';
import { sharedPath } from '../support/shared.ts';

const PACKAGES = [
  'opentimelineio==0.18.1',
  'otio-cmx3600-adapter==1.0.0',
  'otio-fcp-adapter==1.0.0',
  'pycmx==1.5.1',
  'lxml==6.1.3',
  'timecode==1.5.1',
  'srt==3.5.3',
  'webvtt-py==0.6.0',
];

/** A Python that has the readers, made on first use. */
async function providePython(): Promise<string> {
  const folder = cacheFolder(
    'test-readers',
    createHash('sha256').update(PACKAGES.join()).digest('hex').slice(0, 12),
  );
  const program = join(folder, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
  const ready = join(folder, 'ready');
  // Two test files may want it at once.
  using _lock = await acquireLock(`${folder}.lock`);
  if (!existsSync(ready)) {
    execFileSync(process.platform === 'win32' ? 'python' : 'python3', ['-m', 'venv', '--clear', folder]);
    execFileSync(program, ['-m', 'pip', 'install', '--quiet', ...PACKAGES]);
    writeFileSync(ready, '');
  }
  return program;
}

const python = await providePython();

export type Reader = 'otio' | 'fcp_xml' | 'fcpxml' | 'cmx_3600' | 'pycmx' | 'srt' | 'webvtt';

export interface ReadClip {
  /** A path or, in an EDL, a name. */
  file: string;
  /** Frames from the file's start or, in an EDL, from midnight. */
  first: number;
  last: number;
  /** The file's start timecode in frames, where the format states it. */
  origin?: number;
  position?: number;
  markers?: string[];
  reel?: string;
  channels?: number;
}

export interface ReadTimeline {
  picture: ReadClip[][];
  sound: ReadClip[][];
}

/** Reads exports with readers that share no code with Rushes. An EDL needs its `rate`. */
export function readExports<Result = ReadTimeline>(
  requests: { path: string; reader: Reader; rate?: number }[],
): Result[] {
  const output = execFileSync(python, [join(import.meta.dirname, 'read-exports.py')], {
    input: JSON.stringify(requests),
    maxBuffer: 2 ** 30,
  });
  return JSON.parse(output.toString()) as Result[];
}

/** What xmllint holds against these files by Apple's DTD: nothing, if they are valid. */
export function faultsInFcpxml(paths: string[]): string {
  const dtd = sharedPath('data/interchange/dtd/FCPXMLv1_10.dtd');
  const { error, stderr } = spawnSync('xmllint', ['--noout', '--nonet', '--dtdvalid', dtd, ...paths]);
  if (error) throw error;
  return stderr.toString();
}

/** Returns a function that writes text to a new file in `folder`, and gives its path. */
export function savedIn(folder: string): (text: string) => string {
  let count = 0;
  return (text) => {
    const path = join(folder, `export-${++count}`);
    writeFileSync(path, text);
    return path;
  };
}
