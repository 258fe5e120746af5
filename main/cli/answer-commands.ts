import type { Command } from 'commander';

export function registerAnswerCommands(_program: Command): void {}
