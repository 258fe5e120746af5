import { basename } from 'node:path';
import { SingleBar } from 'cli-progress';
import type { Progress } from '../base/job.ts';
import { describeTimeLeft } from '../time/clock.ts';
import { megabytes, printable } from './format.ts';

/** Progress on standard error: a bar in a terminal, and one line for each task in a log. */
export class ProgressDisplay implements Disposable {
  #bar?: SingleBar;
  #task?: string;

  show({ task, item = '', done, total, unit, secondsLeft }: Progress): void {
    if (task !== this.#task)
      this.#begin(task, unit === 'bytes' ? `${task} (${megabytes(total)})` : task, total);
    this.#bar?.update(done, {
      item: printable(basename(item)),
      left: secondsLeft === undefined ? '' : describeTimeLeft(secondsLeft),
    });
  }

  #begin(task: string, title: string, total: number): void {
    this.#bar?.stop();
    this.#task = task;
    if (!process.stderr.isTTY) return void process.stderr.write(`${title}\n`);
    this.#bar = new SingleBar({
      format: total > 0 ? '{title} {bar} {percentage}%  {left}  {item}' : '{title}…  {item}',
      barsize: 24,
      barCompleteChar: '█',
      barIncompleteChar: '░',
      clearOnComplete: true,
    });
    this.#bar.start(total, 0, { title, item: '', left: '' });
  }

  [Symbol.dispose](): void {
    this.#bar?.stop();
  }
}
