import type { Command } from 'commander';

export function registerCutCommands(_program: Command): void {}
