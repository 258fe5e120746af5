export const libraryCommands = {};
