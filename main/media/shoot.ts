import type { Shoot } from '../base/media-info.ts';
import type { ProbeOutput } from './probe-output.ts';

/** A camera whose clock was never set gives the first day of its epoch. */
const EARLIEST_DATE = '1971';

export function dateOf(text: string | undefined): string | undefined {
  const [, year, month, day, time] =
    /^(\d{4})[-:/](\d\d)[-:/](\d\d)(?:[T ](\d\d[-:]\d\d[-:]\d\d))?/.exec(text ?? '') ?? [];
  const date = `${year}-${month}-${day}T${time?.replaceAll('-', ':') ?? '00:00:00'}`;
  return year && year >= EARLIEST_DATE && !Number.isNaN(Date.parse(date)) ? date : undefined;
}

export function cameraOf(make = '', model = ''): string | undefined {
  const brand = make.trim().split(' ')[0]!;
  return (
    (model.toLowerCase().includes(brand.toLowerCase()) ? model : `${make.trim()} ${model}`).trim() ||
    undefined
  );
}

/** A camera with no fix writes zeros. */
export function positionAt(latitude: number, longitude: number): Shoot['position'] {
  const isReal =
    Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude !== 0 || longitude !== 0);
  return isReal ? { latitude, longitude } : undefined;
}

/** Date, camera and place, from wherever each maker puts them among a container's tags. */
export function shootOf({ format, streams }: ProbeOutput): Shoot {
  const entries = [...streams, format].flatMap(({ tags = {} }) => Object.entries(tags));
  const tags = new Map(entries.map(([name, value]) => [name.toLowerCase(), value]));
  const tag = (...names: string[]) => names.map((name) => tags.get(name)).find(Boolean);

  const [, latitude, longitude] =
    /^([+-][\d.]+)([+-][\d.]+)/.exec(tag('com.apple.quicktime.location.iso6709', 'location') ?? '') ?? [];
  const panasonic = /<ModelName>([^<]+)</.exec(tag('com.panasonic.semi-pro.metadata.xml') ?? '')?.[1];
  const byHandler = streams
    .map((stream) => /GoPro|DJI|Insta360/.exec(stream.tags?.handler_name ?? '')?.[0])
    .find(Boolean);
  const bySoftware = /^(Canon|NIKON|FUJIFILM|OLYMPUS|PENTAX|DJI)/.exec(tag('software', 'encoder') ?? '')?.[0];
  const isWrittenByFfmpeg = tag('company_name') === 'FFmpeg';
  return {
    date:
      dateOf(tag('com.apple.quicktime.creationdate')) ??
      dateOf(tag('creation_time')) ??
      // Broadcast WAV has the day in one field and the time in another.
      dateOf(`${tag('date')} ${tag('creation_time')}`) ??
      dateOf(tag('modification_date')),
    camera:
      cameraOf(
        tag('com.apple.quicktime.make', 'com.android.manufacturer', 'com.apple.proapps.manufacturer', 'make'),
        tag('com.apple.quicktime.model', 'com.android.model', 'com.apple.proapps.modelname', 'model'),
      ) ??
      (panasonic && cameraOf('Panasonic', panasonic)) ??
      (isWrittenByFfmpeg ? undefined : cameraOf(tag('company_name'), tag('product_name'))) ??
      byHandler ??
      bySoftware ??
      (tags.has('time_reference') ? tag('encoded_by')?.replace(/ S#.*/, '') : undefined),
    position: positionAt(Number(latitude), Number(longitude)),
  };
}
