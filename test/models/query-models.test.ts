import { expect, onTestFinished, test, vi } from 'vitest';
import { unwatchedJob } from '../../main/base/job.ts';
import { HostProcess } from '../../native-models/host/host-process.ts';
import { QueryModels } from '../../native-models/host/query-models.ts';
import { LocalModels, type Models } from '../../native-models/models.ts';
import { cosine } from '../../native-models/vectors.ts';

const QUERY = 'where is the harbour?';
const PASSAGES = ['The harbour is past the church.', 'We had soup.', 'Boats leave at noon.'];

async function read(models: Models) {
  const [embed, rerank] = [
    await models.open('caption', unwatchedJob),
    await models.open('reranker', unwatchedJob),
  ];
  const logits = await Promise.all(PASSAGES.map((passage) => rerank({ query: QUERY, passage })));
  return { vector: await embed(QUERY), logits };
}

function watchLanes() {
  const ask = vi.spyOn(HostProcess.prototype, 'ask');
  onTestFinished(() => ask.mockRestore());
  return ask.mock;
}

test('the window’s lanes read a query as the command line does', async () => {
  using models = new QueryModels();
  const [apart, local] = [await read(models), await read(new LocalModels())];
  expect(cosine(apart.vector, local.vector)).toBeGreaterThan(0.9999);
  expect(apart.logits).toEqual(local.logits.map((logit) => expect.closeTo(logit, 2) as number));
});

test('a query that was just read does not go to a lane again', async () => {
  using models = new QueryModels();
  const [embed, asked] = [await models.open('caption', unwatchedJob), watchLanes()];
  expect(await embed(QUERY)).toBe(await embed(QUERY));
  expect(asked.calls).toHaveLength(1);
});

test('a lane that dies costs one request', async () => {
  using models = new QueryModels();
  const [embed, asked] = [await models.open('caption', unwatchedJob), watchLanes()];
  const lost = embed(QUERY);
  (asked.contexts[0] as HostProcess).wake().kill('SIGKILL');
  await expect(lost).rejects.toMatchObject({ code: 'process-crashed' });
  expect(await embed(QUERY)).toHaveLength(768);
});
