import { stringify } from 'csv-stringify/sync';
import { secondsAt } from '../../time/frames.ts';
import { formatRate } from '../../time/rates.ts';
import { labelOf, recordLabelOf, type Timeline } from '../timeline.ts';

/** Rows under a heading of their keys. The byte order mark tells Excel that it is UTF-8. */
export const spreadsheet = (rows: object[]): string =>
  stringify(rows, {
    header: true,
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n]/,
    escape_formulas: true,
  });

/** A row for each clip. */
export function writeCsv(timeline: Timeline): string {
  const rows = timeline.edits.map(({ reel, ...edit }) => ({
    Clip: edit.number,
    Name: reel.name,
    Note: edit.note,
    'Source in': labelOf(reel, edit.in),
    'Source out': labelOf(reel, edit.out),
    'Record in': recordLabelOf(timeline, edit.position),
    'Record out': recordLabelOf(timeline, edit.position + edit.length),
    Frames: edit.out - edit.in,
    Rate: formatRate(reel.rate),
    'Start seconds': secondsAt(edit.in, reel.rate).toFixed(3),
    'End seconds': secondsAt(edit.out, reel.rate).toFixed(3),
    File: reel.path,
  }));
  return spreadsheet(rows);
}
