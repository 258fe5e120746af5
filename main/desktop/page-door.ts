import type { IpcMainInvokeEvent } from 'electron';
import type { CommandName } from '../api/commands.ts';
import { attempt, RushesError } from '../base/errors.ts';
import type { Progress } from '../base/job.ts';
import { validate } from '../base/validate.ts';
import { PAGE_URL } from './protocol.ts';
import { type Desktop, type Service, type ServiceName, services } from './services.ts';

/** Answers the page. Everything that it asks comes through here, and only from the window's own top frame. */
export function answerPage(desktop: Desktop): void {
  const { webContents } = desktop.window;
  const calls = new Map<string, AbortController>();
  const isOwn = ({ senderFrame }: IpcMainInvokeEvent) =>
    senderFrame === webContents.mainFrame && senderFrame.url === PAGE_URL;

  function handle<Args extends unknown[]>(channel: string, work: (...args: Args) => unknown): void {
    webContents.ipc.handle(channel, (event, ...args) =>
      attempt(() => {
        if (!isOwn(event)) throw new RushesError('invalid-input', 'Only the Rushes page may ask.');
        return work(...(args as Args));
      }),
    );
  }

  handle('command', async (id: string, name: CommandName, input: never) => {
    const controller = new AbortController();
    const report = (progress: Progress) => {
      if (!webContents.isDestroyed()) webContents.send('progress', id, progress);
    };
    calls.set(id, controller);
    try {
      return await desktop.workers.call(name, input, { signal: controller.signal, report });
    } finally {
      calls.delete(id);
    }
  });

  handle('cancel', (id: string) => calls.get(id)?.abort());

  handle('service', (name: ServiceName, input: unknown) => {
    if (!Object.hasOwn(services, name))
      throw new RushesError('invalid-input', `There is no service "${name}".`);
    const chosen: Service = services[name];
    return chosen.run(validate(chosen.input, input, name), desktop);
  });

  // A page that has been reloaded can no longer hear of, or cancel, what it started.
  webContents.on('did-navigate', () => calls.forEach((controller) => controller.abort()));
}
