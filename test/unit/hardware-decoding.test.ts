import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { unwatchedJob } from '../../main/base/job.ts';
import type { Footage } from '../../main/base/media-info.ts';
import { changeSettings } from '../../main/base/settings.ts';
import { readFrames } from '../../main/media/frames.ts';
import { probe } from '../../main/media/probe.ts';
import { sectionsOf } from '../../main/media/sections.ts';
import { findTool } from '../../main/media/tools.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';

const newFolder = scratchFolders();
const { signal } = unwatchedJob;
const real = findTool('ffmpeg');
/** Far longer than any real run here, even on a busy computer. */
const SLOWNESS = '[ $(wc -l < "$0.log") -le 3 ] && sleep 1.5';

describe.skipIf(process.platform === 'win32')('with an ffmpeg whose devices are played by a script', () => {
  let footage: Footage;
  let expected: Awaited<ReturnType<typeof read>>;

  async function read() {
    const [section] = await Array.fromAsync(sectionsOf(footage, 0, signal));
    return Array.fromAsync(readFrames(footage, section!, { size: { width: 8, height: 8 }, signal }));
  }

  /** Each is run before the real ffmpeg. Gives which decoder each run asked for. */
  function useDecoders(hardware: string, software: string): () => string[] {
    const [folder, log] = [newFolder(), (name: string) => `echo ${name} >> "$0.log"`];
    const script = join(folder, 'ffmpeg');
    const branches = `*-hwaccel*) ${log('hardware')}; ${hardware};; *) ${log('software')}; ${software};;`;
    writeFileSync(script, `#!/bin/bash\ncase "$*" in ${branches} esac\nexec '${real}' "\${@/#auto/none}"\n`, {
      mode: 0o755,
    });
    vi.stubEnv('RUSHES_CACHE', folder);
    changeSettings({ ffmpeg: script });
    return () => readFileSync(`${script}.log`, 'utf8').trim().split('\n');
  }

  beforeAll(async () => {
    const path = join(newFolder(), 'camera.mp4');
    ffmpeg(
      '-f',
      'lavfi',
      '-i',
      "smptebars=s=1280x720:r=1:d=18,hue=h='40*t'",
      '-g',
      1,
      '-preset',
      'ultrafast',
      path,
    );
    footage = { path, media: await probe(path) };
    changeSettings({ device: 'cpu' });
    expected = await read();
    changeSettings({ device: null });
  });
  afterEach(() => void changeSettings({ ffmpeg: null }));

  test('hardware that is faster is used, and software finishes what it fails on', async () => {
    const failing = `[ $(wc -l < "$0.log") = 5 ] && { '${real}' "\${@/#auto/none}" | head -c 1000; exit 1; }`;
    const runs = useDecoders(failing, SLOWNESS);
    expect(await read()).toEqual(expected);
    expect(await read()).toEqual(expected);
    expect(runs()).toEqual(['hardware', 'software', 'software', 'hardware', 'hardware', 'software']);
  });

  test.each([
    ['is slower', SLOWNESS, ':'],
    ['fails', 'exit 1', ':'],
    ['gives other pictures', 'set -- "${@/format=rgb24/negate,format=rgb24}"', SLOWNESS.replace('3', '2')],
  ])('hardware that %s is tried once, and not used', async (_, hardware, software) => {
    const runs = useDecoders(hardware, software);
    expect(await read()).toEqual(expected);
    await read();
    expect(runs()).toEqual(['hardware', 'software', 'software', 'software']);
  });
});
