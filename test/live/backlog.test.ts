import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { serveFolder } from '@/bench/server/served';
import { TranscriptMaker } from '@/bench/transcripts';
import type { Live } from '@/lib/contract/views/live';
import { copyFolder } from '@/server/engine/copy-folder';
import { loadDigests } from '@/server/engine/sources/transcripts/digest-store';
import { unpackState } from '@/server/engine/sources/transcripts/file-record';
import { makeBrain, startEngine } from '../brain';

// Only the built command has threads: an engine that runs from its source reads on one.
it('indexes a backlog on several threads as it does on one', async () => {
  const brain = makeBrain();
  const [root, transcripts] = [realpathSync(brain.dir), brain.at('../claude/projects')];
  new TranscriptMaker(root).fill(transcripts, 40 * 1024 * 1024);
  const indexIn = (home: string) =>
    new Map(
      [...loadDigests(join(copyFolder(home, root), 'sessions.jsonl'))].map(([file, record]) => [
        file,
        { ...record, ...unpackState(record) },
      ]),
    );

  const { owner, engine } = await startEngine(brain, { transcripts });
  await expect.poll(() => owner.read('live')).toMatchObject({ indexing: false });
  await engine.close();

  const home = brain.at('../other-home');
  const served = await serveFolder(brain.dir, home, ['--transcripts', transcripts]);
  onTestFinished(served.close);
  await expect.poll(() => served.read<Live>('live')).toMatchObject({ indexing: false });
  await expect.poll(() => indexIn(home).size).toBeGreaterThan(10);
  expect(indexIn(home)).toEqual(indexIn(brain.home));
  expect((await served.stop()).stderr).not.toContain('thread');
});
