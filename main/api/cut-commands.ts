export const cutCommands = {};
