import { describe, expect, it } from 'vitest';
import { fileUrl } from '../../main/cuts/formats/file-url.ts';
import { sequenceOf } from '../../main/cuts/sequence.ts';
import { targetOf } from '../../main/cuts/targets.ts';
import { layOut } from '../../main/cuts/timeline.ts';
import { ntsc } from '../../main/time/rates.ts';
import { ratio } from '../../main/time/rational.ts';
import { clipOf, cutOf, sourceAt, type SourceSketch } from '../support/cut-fixtures.ts';
import { exportText } from '../support/export-text.ts';

const pal = sourceAt('/m/a.mov', { timecode: '10:00:00:00' });
const cutFrom = (sketch: SourceSketch, note = '') =>
  cutOf([clipOf(sourceAt('/m/a.mov', sketch), 2, 6, note)]);
const all = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map((match) => match.slice(1).join(' '));

describe('the layout', () => {
  const framesOf = (cut: ReturnType<typeof cutOf>) =>
    layOut(cut, targetOf({}), 'source').edits.map((edit) => [edit.in, edit.out, edit.position]);

  it('adds handles as far as the file reaches', () => {
    const clips = [clipOf(pal, 0.4, 2), clipOf(pal, 10, 11), clipOf(pal, 59, 59.6)];
    expect(framesOf(cutOf(clips, { handles: 1 }))).toEqual([
      [0, 75, 0],
      [225, 300, 75],
      [1450, 1500, 150],
    ]);
  });

  it('says when a clip overruns its file, and refuses one that lies outside it', () => {
    expect(exportText(cutOf([clipOf(pal, 59, 70)]), { editor: 'premiere' }).warnings).toBe(
      'Clip 1: shortened to end where the file ends.',
    );
    expect(() => framesOf(cutOf([clipOf(pal, 60, 70)]))).toThrow(
      'Clip 1 starts at 60 s, but a.mov ends at 60.000 s.',
    );
  });

  it('counts a file’s frames by its picture, not by sound that runs a moment longer', () => {
    const source = sourceAt('/m/a.mov', { frames: 103, video: { duration: 3.999 } });
    expect(framesOf(cutOf([clipOf(source, 0, 4.12)]))).toEqual([[0, 100, 0]]);
  });

  it('follows the fastest rate and the size most shown, unless they are set', () => {
    const phone = sourceAt('/m/b.mov', { rate: ntsc(30), video: { rotation: 90 } });
    const photo = sourceAt('/m/c.jpg', { video: { still: true, width: 4000 } });
    const clips = [clipOf(pal, 0, 3), clipOf(phone, 0, 2), clipOf(phone, 5, 7), clipOf(photo, 0, 30)];
    expect(sequenceOf(cutOf(clips))).toMatchObject({ rate: ntsc(30), width: 1080, height: 1920 });
    const settings = { rate: ratio(24), size: { width: 1280, height: 720 } };
    expect(sequenceOf(cutOf(clips, settings))).toMatchObject({ rate: ratio(24), ...settings.size });
  });

  it.each([
    [ratio(15), ratio(30)],
    [ratio(25, 2), ratio(25)],
    [ratio(100), ratio(50)],
    [ntsc(120), ntsc(60)],
  ])('gives footage at %o a sequence at %o', (rate, expected) =>
    expect(sequenceOf(cutFrom({ rate })).rate).toEqual(expected),
  );

  it('says when a slower sequence moves an edge', () => {
    const fifty = sourceAt('/m/a.mov', { rate: ratio(50) });
    const { warnings } = exportText(cutOf([clipOf(fifty, 1.02, 2)], { rate: ratio(25) }), {
      editor: 'premiere',
    });
    expect(warnings).toMatch(/^Clip 1: an edge falls between two frames of the 25 fps sequence/);
  });
});

it.each([
  ["/V/R&D (1)/it's #5 100%.mov", 'standard', 'file:///V/R%26D%20%281%29/it%27s%20%235%20100%25.mov'],
  ['/V/é e\u0301 🎬\\.mov', 'premiere', 'file://localhost/V/%C3%A9%20e%CC%81%20%F0%9F%8E%AC%5C.mov'],
  ['/V/a.mov', 'resolve', 'file:///V/a.mov'],
  ['D:\\m\\a b.mov', 'premiere', 'file://localhost/D%3a/m/a%20b.mov'],
  ['D:\\m\\a.mov', 'resolve', 'file://localhost/D:/m/a.mov'],
  ['\\\\?\\D:\\m\\a.mov', 'standard', 'file:///D:/m/a.mov'],
  ['\\\\nas\\B roll\\a.mov', 'premiere', 'file://nas/B%20roll/a.mov'],
  ['\\\\?\\UNC\\nas\\s\\a.mov', 'standard', 'file://nas/s/a.mov'],
] as const)('writes %s for %s as %s', (path, style, url) => expect(fileUrl(path, style)).toBe(url));

describe('Final Cut 7 XML', () => {
  const xmeml = (cut: ReturnType<typeof cutOf>, options = {}) =>
    exportText(cut, { editor: 'premiere', ...options });

  it('counts clips in the sequence’s frames from the file’s start, and the file in its own', () => {
    const { text } = xmeml(cutOf([clipOf(pal, 2, 6)], { rate: ratio(30) }));
    expect(text).toContain('<start>0</start><end>120</end><in>60</in><out>180</out>');
    expect(text).toMatch(
      /<\/pathurl><rate><timebase>25<.*?<duration>1500<.*?<string>10:00:00:00<\/string><frame>900000</,
    );
  });

  it('keeps mono and stereo on their own tracks, and links every item of a clip', () => {
    const sources = [[1], [2], [], [2, 1]].map((sound, index) => sourceAt(`/m/${index}.mov`, { sound }));
    const { text } = xmeml(cutOf(sources.map((source) => clipOf(source, 0, 1))));
    expect(all(text, /premiereTrackType="(\w+)"/g)).toEqual(['Stereo', 'Stereo', 'Mono']);
    expect(
      all(text, /<clipitem id="clipitem-(.+?)" premiereChannelType="(\w+)".*?<trackindex>(\d)/g),
    ).toEqual(['2-1 stereo 1', '4-1 stereo 1', '2-2 stereo 2', '4-2 stereo 2', '1-3 mono 1', '4-3 mono 3']);
    const last = /<clipitem id="clipitem-4-3".*/.exec(text)![0];
    expect(
      all(last, /<linkclipref>clipitem-(.+?)<.*?<trackindex>(\d)<\/trackindex><clipindex>(\d)/g),
    ).toEqual(['4-0 1 4', '4-1 1 2', '4-2 2 2', '4-3 3 2']);
    expect(all(text, /<file id="(.+?)">/g)).toEqual(['file-1', 'file-2', 'file-3', 'file-4']);
  });

  it('writes drop-frame as Premiere does', () => {
    expect(xmeml(cutFrom({ rate: ntsc(30), timecode: '00:04:43;15' })).text).toContain(
      '<ntsc>TRUE</ntsc></rate><string>00;04;43;15</string><frame>8497</frame><displayformat>DF<',
    );
  });

  it('names pixel shapes, and says when it cannot', () => {
    expect(xmeml(cutFrom({ video: { width: 1440, pixelAspect: ratio(4, 3) } })).text).toContain(
      'HD-(1440x1080)',
    );
    expect(xmeml(cutFrom({ video: { pixelAspect: ratio(2) } })).warnings).toContain(
      'no name for the pixel shape',
    );
  });

  it('scales footage to fit, and turns it only on request', () => {
    const cut = {
      ...cutFrom({ video: { rotation: 90 } }),
      settings: { size: { width: 1920, height: 1080 } },
    };
    expect(all(xmeml(cut).text, /<value>(.+?)</g)).toEqual(['56.25', '0']);
    expect(all(xmeml(cut, { turnRotated: true }).text, /<value>(.+?)</g)).toEqual(['56.25', '90']);
  });

  it('keeps users’ text as text', () => {
    expect(xmeml(cutFrom({}, '</name>&"\u0000\ud800')).text).toContain(
      '<name>&lt;/name&gt;&amp;&quot; \ufffd</name>',
    );
  });
});

describe('FCPXML', () => {
  const assetStart = (...args: Parameters<typeof exportText>) =>
    /<asset .*?start="(.+?)"/.exec(exportText(...args).text)![1];

  it('gives Sony’s timecode to Resolve but not to Final Cut, and can read it another way', () => {
    const cut = cutFrom({ rate: ntsc(30), timecode: '01:00:00:00' });
    cut.clips[0]!.source.media.timecode!.sonyOnly = true;
    expect(assetStart(cut, { editor: 'resolve' })).toBe('18018/5s');
    expect(assetStart(cut, { editor: 'finalcut' })).toBe('0s');
    expect(assetStart(cut, { editor: 'resolve', sourceTimecode: 'zero' })).toBe('0s');
    expect(assetStart(cut, { editor: 'resolve', sourceTimecode: 'drop-frame' })).toBe('8999991/2500s');
  });

  it('starts a broadcast WAV on its very sample', () => {
    const cut = cutFrom({ video: null, timecode: '00:00:01:00' });
    cut.clips[0]!.source.media.timecode!.samples = { count: 48_001, perSecond: 48_000 };
    expect(all(exportText(cut, { editor: 'finalcut' }).text, / start="(.+?)"/g)).toEqual([
      '48001/48000s',
      '144001/48000s',
    ]);
  });

  it('plays other rates at true speed, within their file', () => {
    const short = sourceAt('/m/a.mov', { frames: 101 });
    const { text } = exportText(cutOf([clipOf(short, 0, 5)], { rate: ratio(30) }), { editor: 'finalcut' });
    expect(text).toContain('duration="121/30s"><conform-rate scaleEnabled="0" srcFrameRate="25"/>');
  });

  it('declares a rotated picture as it is seen', () => {
    const { text } = exportText(cutFrom({ video: { rotation: 270 } }), { editor: 'finalcut' });
    expect(all(text, /width="(\d+)" height="(\d+)"/g)).toEqual(['1080 1920']);
  });

  it('marks the source clips too when markers are asked for', () => {
    const { text } = exportText(cutFrom({}), { editor: 'finalcut', format: 'markers' });
    expect(text).toContain('<keyword start="2s" duration="4s" value="Selects"/><marker start="2s"');
  });
});

describe('EDLs and markers', () => {
  it('writes the classic columns', () => {
    expect(
      exportText(cutOf([clipOf(pal, 2, 6, 'Two\nlines')]), { format: 'edl' }).text.split('\r\n'),
    ).toEqual([
      'TITLE: Selects',
      'FCM: NON-DROP FRAME',
      '',
      '001  AX       AA/V  C        10:00:02:00 10:00:06:00 01:00:00:00 01:00:04:00',
      '* FROM CLIP NAME: a.mov',
      '* COMMENT: Two lines',
      '',
    ]);
  });

  it('gives two cards’ files of one name their own reels, and says so', () => {
    const cut = cutOf(['/A/C0001.MP4', '/B/C0001.MP4'].map((path) => clipOf(sourceAt(path), 0, 1)));
    const { text, warnings } = exportText(cut, { editor: 'avid' });
    expect(all(text, /^\d{6} {2}(\S+)/gm)).toEqual(['C0001', 'C0001_2']);
    expect(warnings).toContain('C0001.MP4: several files have this name');
  });

  it('writes a list for each rate, and refuses a rate that it cannot count', () => {
    const at = (rate: number) => clipOf(sourceAt(`/m/${rate}.mov`, { rate: ntsc(rate) }), 0, 1);
    const { suffixes, warnings } = exportText(cutOf([at(24), at(60), at(24)]), { editor: 'avid' });
    expect(suffixes).toEqual(['-23.976fps', '-59.94fps']);
    expect(warnings).toContain('go into separate lists');
    expect(() => exportText(cutOf([at(120)]), { editor: 'avid' })).toThrow(
      'cannot count the 119.88 frames a second of 120.mov',
    );
  });

  it('counts on past midnight within an event, and wraps after it', () => {
    const late = sourceAt('/m/a.mov', { timecode: '23:59:58:00' });
    const { text, warnings } = exportText(cutOf([clipOf(late, 1, 3), clipOf(late, 4, 5)]), { format: 'edl' });
    expect(all(text, /C {8}(\S+ \S+)/g)).toEqual(['23:59:59:00 24:00:01:00', '00:00:02:00 00:00:03:00']);
    expect(warnings).toContain('Clip 1: timecode crosses midnight');
  });

  it('writes each editor’s markers, with the note or else the list’s name', () => {
    const cut = cutOf([clipOf(pal, 2, 6, '1 | 2\tdogs'), clipOf(pal, 0, 1)]);
    const markers = (editor: 'resolve' | 'avid' | 'premiere') =>
      exportText(cut, { editor, format: 'markers' }).text;
    expect(markers('resolve')).toContain(
      '001  001      V     C        01:00:00:00 01:00:00:01 01:00:00:00 01:00:00:01\r\nFrom a.mov |C:ResolveColorBlue |M:1 / 2 dogs |D:100\r\n',
    );
    expect(markers('avid')).toBe(
      'Rushes\t01:00:00:00\tV1\tblue\t1 | 2 dogs\t1\r\nRushes\t01:00:04:00\tV1\tblue\tSelects\t1\r\n',
    );
    expect(markers('premiere')).toContain(
      '<name>Selects</name><in>100</in><out>125</out></marker>\n</sequence>',
    );
  });
});

it('writes CSV that a spreadsheet will not run', () => {
  expect(exportText(cutOf([clipOf(pal, 2, 6, '=1+1, "x"')]), { format: 'csv' }).text.split('\r\n')[1]).toBe(
    '1,a.mov,"\'=1+1, ""x""",10:00:02:00,10:00:06:00,01:00:00:00,01:00:04:00,100,25,2.000,6.000,/m/a.mov',
  );
});

describe('subtitles', () => {
  const line = (start: number, text: string) => {
    const words = text
      .split(' ')
      .map((word, n) => ({ start: start + n / 4, end: start + (n + 1) / 4, text: ` ${word}` }));
    return { start, end: words.at(-1)!.end, text, words };
  };

  it('hold the words that each clip keeps, at their time in the sequence', () => {
    const speech = [line(1, 'one two three four'), line(10, 'five six')];
    expect(
      exportText(cutOf([clipOf(pal, 9, 11), clipOf(pal, 1.52, 3)]), { format: 'srt' }, speech).text,
    ).toBe('1\n00:00:01,000 --> 00:00:01,500\nfive six\n\n2\n00:00:02,000 --> 00:00:02,480\nthree four\n\n');
  });

  it('break a long line into cues of two lines', () => {
    const { text } = exportText(cutOf([clipOf(pal, 0, 60)]), { format: 'vtt' }, [
      line(0, 'wordy '.repeat(20).trim()),
    ]);
    expect(text.split('\n').map((each) => each.split('wordy').length - 1)).toEqual([
      0, 0, 0, 7, 7, 0, 0, 6, 0, 0,
    ]);
  });

  it('are refused when there is no speech', () => {
    expect(() => exportText(cutFrom({}), { format: 'srt' })).toThrow('no speech');
  });
});
