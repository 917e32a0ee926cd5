import { expect, onTestFinished, test } from 'vitest';
import { echoEngine } from '@/test/echo-engine';
import { EngineClient } from './engine-client';

const uri = 'brain://graph';

function setUp() {
  const engine = echoEngine();
  const client = new EngineClient(() => engine.connect({ kind: 'owner' }));
  onTestFinished(() => client.close());
  function watch() {
    const seen: string[] = [];
    const stop = client.watch(uri, (each) =>
      seen.push(each.ok ? JSON.parse(each.text).value : each.code),
    );
    return { seen, stop };
  }
  return { engine, client, watch };
}

test('watchers share one read, and the subscription ends with the last of them', async () => {
  const { engine, watch } = setUp();
  const [one, two] = [watch(), watch()];
  await expect.poll(() => two.seen).toEqual(['first']);
  expect(engine.state.reads).toBe(1);
  one.stop();
  await engine.change(uri, 'second');
  await expect.poll(() => two.seen).toEqual(['first', 'second']);
  expect(one.seen).toEqual(['first']);
  two.stop();
  await expect.poll(() => engine.subscriptions.size).toBe(0);
});

test('a burst of changes costs few reads and ends on the last value', async () => {
  const { engine, watch } = setUp();
  const { seen } = watch();
  await expect.poll(() => seen).toEqual(['first']);
  await Promise.all(Array.from({ length: 50 }, (_, index) => engine.change(uri, `v${index}`)));
  await expect.poll(() => seen.at(-1)).toBe('v49');
  expect(engine.state.reads).toBeLessThanOrEqual(3);
});

test('a lost connection is reported, then heals', async () => {
  const { engine, watch } = setUp();
  const { seen } = watch();
  await expect.poll(() => seen).toEqual(['first']);
  engine.state.value = 'missed';
  for (const server of engine.servers) await server.close();
  await expect.poll(() => seen).toEqual(['first', 'unavailable', 'missed']);
});

test('the text of an unexpected error is not passed on', async () => {
  await expect(setUp().client.readText('brain://crash')).rejects.toThrow('did not answer');
});
