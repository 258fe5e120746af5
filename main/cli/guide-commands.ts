import type { Command } from 'commander';

export function registerGuideCommands(_program: Command): void {}
