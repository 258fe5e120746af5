export const guideCommands = {};
