export const CUT_LIST_TABLES = '';
