import { appendFileSync } from 'node:fs';
import { expect } from 'vitest';
import { startEngine } from '../brain';

export const FOLDER = '../claude/projects';
export const file = (name) => `${FOLDER}/-work-shop/${name}.jsonl`;

export async function follow(brain, options = {}) {
  brain.put(`${FOLDER}/.keep`, '');
  const started = await startEngine(brain, { transcripts: brain.at(FOLDER), ...options });
  const live = (query = '') => started.owner.read(`live${query}`);
  await expect.poll(live).toMatchObject({ following: true, indexing: false });
  return {
    ...started,
    live,
    /** One field of every session, by id. */
    each: async (pick) =>
      Object.fromEntries((await live('?all=1')).sessions.map((each) => [each.id, pick(each)])),
    first: async () => (await live()).sessions[0],
    append: (name, text) => appendFileSync(brain.at(file(name)), text),
  };
}
