import { exec, execSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import which from 'which';
import type { RunView } from '@/lib/contract/views/workflows';
import { connectMcp, makeScratch, serveCli } from '@/test/cli';
import { makeRepository } from '@/test/repository';
import { generateBrain } from '../brain';
import { median, timed, type Row } from '../measure';

const DEPENDENCIES = ['express@5', 'zod@4', 'typescript@5', 'eslint@9', 'vitest@3'];
const SETUP = 'npm ci --no-audit --no-fund --prefer-offline';
const ROUNDS = 5;

/** Notes that it has started, and changes one file. */
const WORKER = `const fs = require('fs');
  fs.writeFileSync(__dirname + '/started', '');
  fs.appendFileSync('notes.md', 'One more\\n');
  console.log('Done');`;

function makeProject(folder: string) {
  const shop = makeRepository(folder, {
    'package.json': '{ "name": "shop", "private": true }\n',
    '.gitignore': 'node_modules\n.env\n',
  });
  execSync(`npm install --no-audit --no-fund ${DEPENDENCIES.join(' ')}`, { cwd: folder });
  shop.put('.env', 'PORT=1\n');
  shop.git('add', '--all');
  shop.git('commit', '--message', 'Add the dependencies');
  return shop;
}

async function until(isSo: () => unknown): Promise<void> {
  while (!(await isSo())) await sleep(5);
}

function hasSpare(home: string): boolean {
  const [copy = ''] = readdirSync(join(home, 'copies'));
  const root = join(home, 'copies', copy, 'prepared');
  return readdirSync(root).some(
    (name) => name.endsWith('.json') && readFileSync(join(root, name), 'utf8').includes('"spare"'),
  );
}

/** It installs from npm's registry, with this machine's settings and cache. */
export default async function jobs(): Promise<Row[]> {
  const scratch = makeScratch();
  const at = (name: string) => join(scratch.dir, name);
  const shop = makeProject(at('shop'));
  generateBrain(at('brain'), 100);
  writeFileSync(at('worker.cjs'), WORKER);
  mkdirSync(at('bin'));
  symlinkSync(which.sync('npm'), at('bin/npm'));
  const flags = ['--executor', `"${process.execPath}" "${at('worker.cjs')}"`];
  const npm = (key: string) => execSync(`npm config get ${key}`, { encoding: 'utf8' }).trim();
  const server = await serveCli([at('brain'), ...flags, '--project', `shop=${shop.dir}`], {
    home: at('home'),
    env: {
      PATH: at('bin'),
      npm_config_cache: npm('cache'),
      npm_config_registry: npm('registry'),
    },
  });
  const key = new URL(server.links.owner).searchParams.get('token') ?? '';
  const client = await connectMcp({ url: server.mcp.url, key });
  async function act(action: object) {
    const answer = await client.callTool({ name: 'brain_write', arguments: { action } });
    if (answer.isError) throw new Error(JSON.stringify(answer.structuredContent));
    return answer.structuredContent as { run: string };
  }
  async function reach(run: string, isThere: (view: RunView) => unknown): Promise<RunView> {
    for (; ; await sleep(10)) {
      const [content] = (await client.readResource({ uri: `brain://runs/${run}` })).contents;
      const view = JSON.parse(content && 'text' in content ? content.text : '') as RunView;
      if (view.status === 'failed') throw new Error(view.reason ?? '');
      if (isThere(view)) return view;
    }
  }

  /** Each job lands, so the next starts from a commit for which nothing was set up. */
  async function job() {
    rmSync(at('started'), { force: true });
    let run = '';
    const ready = await timed(async () => {
      ({ run } = await act({ type: 'run.start', task: 'Add a note', project: 'shop' }));
      await reach(run, () => existsSync(at('started')));
    });
    const { commit } = await reach(run, ({ landing }) => landing?.canLand);
    const landing = await timed(async () => {
      await act({ type: 'run.land', run, commit });
      await reach(run, ({ landed }) => landed);
    });
    await until(() => hasSpare(at('home')));
    return { ready, landing };
  }

  try {
    await act({ type: 'settings.set', project: { name: 'shop', copy: ['.env'], setup: SETUP } });
    const first = await job();
    const [later, byHand]: [(typeof first)[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      later.push(await job());
      byHand.push(
        await timed(() => {
          shop.git('worktree', 'add', '--detach', at(`by-hand-${round}`));
          return promisify(exec)(SETUP, { cwd: at(`by-hand-${round}`) });
        }),
      );
    }
    const [ours, theirs] = [median(later.map(({ ready }) => ready)), median(byHand)];
    const against = (ms: number) => `${ms.toFixed(0)} against ${theirs.toFixed(0)} ms`;
    return [
      {
        measure: 'A later job, until its worker runs, against `git worktree add` and the set-up',
        result: `${(theirs / ours).toFixed(1)}× sooner (${against(ours)})`,
        target: 'at least 5×',
        met: theirs / ours >= 5,
      },
      { measure: 'The first job of a project', result: against(first.ready), target: '' },
      {
        measure: 'From `run.land` until the run says so',
        result: `${median(later.map(({ landing }) => landing)).toFixed(0)} ms`,
        target: '',
      },
    ];
  } finally {
    await client.close();
    await server.stop();
    scratch.remove();
  }
}
