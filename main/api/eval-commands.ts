export const evalCommands = {};
