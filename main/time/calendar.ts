/** Whether `text` is a real year, month or day, written 2019, 2019-06 or 2019-06-14. */
export function isPeriod(text: string): boolean {
  if (!/^\d{4}(-\d\d){0,2}$/.test(text)) return false;
  const date = new Date(text);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(text);
}

/** Whether an ISO 8601 date lies between two years, months or days, both of which are included whole. */
export const isBetween = (date: string, from = '', to = ''): boolean =>
  date.slice(0, from.length) >= from && date.slice(0, to.length) <= to;
