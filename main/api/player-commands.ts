export const playerCommands = {};
