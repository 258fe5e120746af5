import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { changeSettings } from '../../main/base/settings.ts';
import { findTool, type Tool } from '../../main/media/tools.ts';

/** The arguments of each run of the real tool that `work` makes. It needs a Unix shell, and a folder for its notes. */
export async function runsOf(tool: Tool, folder: string, work: () => Promise<unknown>): Promise<string[]> {
  const script = join(folder, tool);
  writeFileSync(script, `#!/bin/sh\necho "$*" >> "$0.log"\nexec '${findTool(tool)}' "$@"\n`, { mode: 0o755 });
  changeSettings({ [tool]: script });
  try {
    await work();
  } finally {
    changeSettings({ [tool]: null });
  }
  return readFileSync(`${script}.log`, 'utf8').trim().split('\n');
}
