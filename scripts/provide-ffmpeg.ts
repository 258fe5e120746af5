import { spawnSync } from 'node:child_process';
import which from 'which';
import { attempt } from '../main/base/errors.ts';
import { readSettings } from '../main/base/settings.ts';
import { condaFolder, findTool } from '../main/media/tools.ts';

const findBoth = () => attempt(() => [findTool('ffmpeg'), findTool('ffprobe')]);

/** Takes ffmpeg from conda-forge if there is no other. Returns what the user must do if it is still missing. */
export async function provideFfmpeg(): Promise<string | undefined> {
  let found = await findBoth();
  if (!found.ok && found.error.code === 'tool-missing' && !readSettings().ffmpeg) {
    const micromamba = which.sync('micromamba', { nothrow: true });
    if (micromamba) {
      console.error('Installing ffmpeg from conda-forge…');
      const args = ['create', '--yes', '--quiet', '--prefix', condaFolder(), '--override-channels'];
      spawnSync(micromamba, [...args, '--channel', 'conda-forge', 'ffmpeg'], { stdio: ['ignore', 2, 2] });
      found = await findBoth();
    }
  }
  return found.ok ? undefined : found.error.message;
}
