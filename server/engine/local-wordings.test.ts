import { expect, onTestFinished, test } from 'vitest';
import { NO_HOST } from '@/lib/brain/host';
import { PROMPT_BYTES } from '@/server/ollama/split-text';
import { says, startOllama } from '@/test/distillation/ollama-stand-in';
import { OllamaWordings } from './local-wordings';

async function sentOf(corrections: string[]): Promise<string[]> {
  const ollama = await startOllama();
  onTestFinished(() => ollama.close());
  ollama.next.push(says('{}'));
  const settings = { ...NO_HOST.settings, ollama: String(ollama.url) };
  await new OllamaWordings(() => ({ ...NO_HOST, settings })).ask({ proposal: 'p', corrections });
  const prompt = String(ollama.requests[0]?.prompt);
  expect(Buffer.byteLength(prompt)).toBeLessThanOrEqual(PROMPT_BYTES);
  return JSON.parse(prompt).corrections;
}

test('a few corrections all reach the model', async () => {
  const corrections = ['Use zodiac.', 'non, utilise zodiac'];
  expect(await sentOf(corrections)).toEqual(corrections);
});

test('of more than its context holds, the model gets the newest, whole', async () => {
  const corrections = Array.from({ length: 400 }, (_, at) => `Déjà dit ${at} fois : "zodiac".`);
  const sent = await sentOf(corrections);
  expect(sent.length).toBeGreaterThan(100);
  expect(sent).toEqual(corrections.slice(-sent.length));
});

test('one correction that is too long is cut, and not left out', async () => {
  const [sent] = await sentOf([`Use zodiac${'\u0001'.repeat(20_000)}`]);
  expect(sent).toMatch(/^Use zodiac/);
});
