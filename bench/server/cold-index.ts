import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { makeScratch } from '@/test/cli';
import { generateBrain } from '../brain';
import { alternate, median, ratioRow, type Row } from '../measure';

const PROGRAM = 'node_modules/.cache/cold-start.mjs';

/** Each sample is a new process, so that neither side has warm code. */
export default async function coldIndex(): Promise<Row[]> {
  const entry = fileURLToPath(new URL('cold-start.ts', import.meta.url));
  buildSync({
    entryPoints: [entry],
    outfile: PROGRAM,
    bundle: true,
    format: 'esm',
    packages: 'external',
  });
  const rows: Row[] = [];
  for (const agents of [1000, 10_000]) {
    const { dir, remove } = makeScratch();
    generateBrain(dir, agents);
    const [engine = [], loop = []] = await alternate(['engine', 'loop'], 3, async (side) =>
      Number(execFileSync(process.execPath, [PROGRAM, side, dir])),
    );
    const detail = `${median(engine).toFixed(0)} against ${median(loop).toFixed(0)} ms`;
    rows.push(
      ratioRow(
        `Cold index at ${agents.toLocaleString('en')}, against a plain loop`,
        median(engine) / median(loop),
        1.5,
        detail,
      ),
    );
    remove();
  }
  return rows;
}
