import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { dispatch, type InputOf } from '../../../main/api/commands.ts';
import { Workspace } from '../../../main/api/workspace.ts';
import { unwatchedJob } from '../../../main/base/job.ts';
import { changeSettings } from '../../../main/base/settings.ts';
import type { Moment } from '../../../main/search/moment.ts';
import { overlapOf, type Range } from '../../../main/time/ranges.ts';
import { choosing } from '../../support/deep-reader.ts';
import { scratchFolders } from '../../support/scratch.ts';
import { cuesOf, DINNER, dinnerLine, recordScript, type Script } from '../../support/scripted-scene.ts';
import { type Asked, type Scripted, scriptedServer } from '../../support/scripted-server.ts';

const said = (speaker: string, ...parts: (string | number)[]): Script =>
  parts.map((part) => (typeof part === 'number' ? part : [speaker, part]));

const WORKSHOP = said(
  'Ray',
  'Welcome back to the workshop, where today we are giving this old bicycle a spring service.',
  'Hang it on a stand if you have one, so that both wheels can turn freely.',
  'Give the frame a wash with warm soapy water and dry it with a rag.',
  2,
  'Now let us mend the flat tyre.',
  'Lever one side of the tyre off the rim and pull out the inner tube.',
  'Hold the tube under water, and the bubbles will show you where the puncture is.',
  'Rub the spot with sandpaper, spread a little glue, and press the patch on for a minute.',
  'Then tuck the tube back in and pump it up.',
  2,
  'Next, the brakes, which squeal because the pads are worn.',
  'Undo the bolt, slide the old pads out, and fit new ones square to the rim.',
  'Tighten the cable until the lever stops well short of the handlebar.',
  2,
  'Finally, set the height of the saddle.',
  'Your knee should be almost straight when the pedal is at the bottom.',
  'That is all for this week, and thank you for watching.',
);
const MARKET = said(
  'Lucía',
  'Buenos días, hoy estamos en el mercado central de la ciudad.',
  'Aquí venden naranjas, limones y toda clase de verduras frescas.',
  'Los puestos abren a las siete y cierran a mediodía.',
  12,
  'Mi abuelo era pescador y salía al mar cada noche en su barca.',
  'Una noche de tormenta su barca se hundió cerca del faro.',
  'Mi abuelo tuvo que nadar hasta la playa para salvar su vida.',
  12,
  'Esta tarde vamos a visitar el museo de pintura moderna.',
  'La entrada cuesta cinco euros y los niños no pagan.',
);
const TAKES = said(
  'Ann',
  'Turn the lamp down.',
  9,
  'Mind the wet paint.',
  8,
  'The kettle has boiled.',
  9,
  'Fetch a ladder.',
  40,
  'Who left the gate open?',
);

const root = scratchFolders()();
const workspace = new Workspace(join(root, 'library'));
const files = { dinner: '', workshop: '', market: '', takes: '' };
const search = (query: string, more: InputOf<'search'> = {}) =>
  dispatch('search', { query, ...more }, workspace, unwatchedJob);
const holds = (outer: Range, inner: Range) => overlapOf(outer, inner) > inner.end - inner.start - 0.01;
const linesIn = (script: Script, moment: Moment) =>
  cuesOf(script).flatMap((cue, n) => (holds(moment, cue) ? n : []));

beforeAll(async () => {
  const footage = join(root, 'footage');
  const scripts = { dinner: DINNER, workshop: WORKSHOP, market: MARKET, takes: TAKES };
  for (const [name, script] of Object.entries(scripts))
    files[name as keyof typeof files] = recordScript(footage, name, script);
  await dispatch('add', { paths: [footage], only: ['speech'] }, workspace, unwatchedJob);
});
afterAll(() => workspace[Symbol.dispose]());
afterEach(() => {
  vi.restoreAllMocks();
  changeSettings({ languageModel: null });
});

describe('passages', () => {
  it.each([false, true])('answer a question from its topic’s start to its end (quick: %s)', async (quick) => {
    const { moments } = await search('How do I repair a puncture?', { quick });
    expect(moments[0]!.file).toBe(files.workshop);
    const lines = linesIn(WORKSHOP, moments[0]!);
    expect(lines).toEqual(expect.arrayContaining([4, 5, 6]));
    expect(lines.filter((line) => line < 3 || line > 7)).toEqual([]);
  });

  it('are found in Spanish by an English query', async () => {
    const { moments } = await search('What happened when the grandfather’s boat sank?');
    expect(moments[0]!.file).toBe(files.market);
    expect(linesIn(MARKET, moments[0]!)).toEqual([3, 4, 5]);
  });

  it('are not given for what nobody talks of', async () => {
    expect((await search('How do I file a tax return?')).moments).toEqual([]);
  });

  it('do not bridge silences', async () => {
    const { moments, weaker } = await search('the cattle has boiled over', { in: [files.takes] });
    const all = [...moments, ...weaker];
    expect(linesIn(TAKES, all[0]!)).toEqual([2]);
    for (const moment of all) expect(linesIn(TAKES, moment).length).toBeLessThan(2);
  });

  it('keep to the short take that fits, and not to long talk elsewhere in its file', async () => {
    const script = [...DINNER, ...said('Ann', 30, 'The kettle has boiled.', 30, 'I feel dizzy.', 20)];
    const file = recordScript(join(root, 'more'), 'day', script);
    using own = new Workspace(join(root, 'other library'));
    await dispatch('add', { paths: [file], only: ['speech'] }, own, unwatchedJob);
    const query = 'did the kettle boil at dinner?';
    const { moments } = await dispatch('search', { query, channels: ['speech'] }, own, unwatchedJob);
    expect(moments.map(({ key }) => key?.text)).toEqual(['The kettle has boiled.']);
  });

  it.each(['reader', 'reader, reranker'])('are found without the %s', async (lacking) => {
    const open = workspace.models.openIfAvailable.bind(workspace.models);
    vi.spyOn(workspace.models, 'openIfAvailable').mockImplementation(async (name, job) =>
      lacking.includes(name) ? undefined : open(name, job),
    );
    const { moments } = await search('Why do the brakes squeal?');
    expect(moments[0]!.key!.text).toMatch(/^Next, the brakes/);
  });
});

describe('a scripted scene', () => {
  it('gives up its reveal, with the set-up and the reaction', async () => {
    const [moment] = (await search('When does Mara realise that Tom lied?')).moments;
    expect(moment!.file).toBe(files.dinner);
    for (const opening of ['Then why is there', 'You were never', 'I am so sorry'])
      expect(holds(moment!, dinnerLine(opening)), opening).toBe(true);
    for (const opening of ['I am not selling', 'Did you hear'])
      expect(overlapOf(moment!, dinnerLine(opening)), opening).toBe(0);
    expect(moment!.key!.text).toMatch(/parking ticket|You lied/);
  });

  it('has the answer as its key, and not the line that shares the question’s words', async () => {
    const [moment] = (await search('Why isn’t Charles there?', { in: [files.dinner] })).moments;
    expect(moment!.key!.text).toMatch(/missed the last ferry/);
    expect(holds(moment!, dinnerLine('Shall I lay'))).toBe(true);
  });

  it.each([
    ['the first time they talk about selling the piano', 'We should sell'],
    ['the last time they talk about selling the piano', 'I have been thinking'],
    ['selling the piano, after the storm knocks the power out', 'I have been thinking'],
    ['selling the piano, before the storm knocks the power out', 'We should sell'],
    ['What happens after the storm knocks the power out?', 'There are candles'],
  ])('follows the order in “%s”', async (query, opening) => {
    const { moments } = await search(query);
    expect(moments.map((moment) => holds(moment, dinnerLine(opening)))).toEqual([true]);
  });

  it('says so when what it should come after is not there', async () => {
    const { notes } = await search('selling the piano after the zeppelin lands');
    expect(notes.join()).toContain('“the zeppelin lands” was not found');
  });
});

describe('a deep search', () => {
  const QUERY = 'Where does the marriage crack?';
  const REVEAL = { first: 'So how was', key: 'You were never', last: 'I need some air' };

  async function searchWith(script: (asked: Asked) => Scripted, more?: InputOf<'search'>, query = QUERY) {
    await using server = await scriptedServer(script, { contextTokens: 1500 });
    changeSettings({ languageModel: server.choice });
    return await search(query, { deep: true, ...more });
  }

  it('is an ordinary one with no model, with one that is down, or with one that fails an easy scene', async () => {
    const query = 'Why do the brakes squeal?';
    const { moments } = await search(query);
    expect(await search(query, { deep: true })).toMatchObject({ moments, notes: [/needs a language model/] });
    const failing = await searchWith(() => ({ reasoning: '', found: false, moments: [] }), {}, query);
    expect(failing.moments).toEqual(moments);
    expect(failing.notes.join()).toContain('missed the answer in an easy trial scene');
    const down = await search(query, { deep: true });
    expect(down.moments).toEqual(moments);
    expect(down.notes.join()).toContain('This was an ordinary search.');
  });

  it('finds in a whole library a beat that shares no word with the query, and shows why', async () => {
    const { moments, reasoning } = await searchWith(choosing(REVEAL));
    expect(moments).toHaveLength(1);
    expect(moments[0]).toMatchObject({
      file: files.dinner,
      start: expect.closeTo(dinnerLine(REVEAL.first).start),
      end: expect.closeTo(dinnerLine(REVEAL.last).end),
      key: { start: expect.closeTo(dinnerLine(REVEAL.key).start) },
    });
    expect(reasoning!.intent).toContain('a turn in the story');
    expect(reasoning!.evidence).toHaveLength(6);
    expect(reasoning!.evidence.find(({ isKey }) => isKey)!.text).toMatch(/^Mara: You were never/);
  });

  it('may say that the moment is not there, and keeps the ordinary matches as weaker', async () => {
    const absent = { reasoning: 'Nobody says.', found: false, moments: [] };
    const { moments, weaker, reasoning } = await searchWith(
      choosing(absent),
      {},
      'Why do the brakes squeal?',
    );
    expect(moments).toEqual([]);
    expect(weaker[0]!.file).toBe(files.workshop);
    expect(reasoning!.narrative).toBe('Nobody says.');
  });

  it('takes only lines that are in the screenplay, however loosely they are quoted', async () => {
    const inDinner = { in: [files.dinner] };
    const invented = await searchWith(choosing({ ...REVEAL, key: 'I want a divorce by Friday.' }), inDinner);
    expect(invented.notes.join()).toContain('quoted no line');
    const loose = { first: 'Nobody says such a thing', key: '3. mara - you were NEVER in Lisbon', last: '' };
    const [moment] = (await searchWith(choosing(loose), inDinner)).moments;
    expect(linesIn(DINNER, moment!)).toEqual([12]);
  });
});
