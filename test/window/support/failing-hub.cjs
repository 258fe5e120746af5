// Loaded into the window's utility processes in place of the network: a download brings five megabytes
// and stalls, and fails once the file that RUSHES_TEST_OUTAGE names exists.
const { existsSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');

const isDown = () => existsSync(process.env.RUSHES_TEST_OUTAGE);

globalThis.fetch = async () => {
  if (isDown()) throw new Error('the network is down');
  async function* body() {
    for (let part = 0; part < 5; part++) {
      await sleep(200);
      yield new Uint8Array(1_000_000);
    }
    while (!isDown()) await sleep(50);
  }
  return new Response(body());
};
