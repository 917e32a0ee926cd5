import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { attempt } from '@/server/system/faults';

// All in English: these are the system's names.

const run = promisify(execFile);
const TIME_TO_END_MS = 2000;
const GIVE_UP_MS = 5000;
const LOOK_AGAIN_MS = 25;

export const hasProcessGroups = process.platform !== 'win32';

/**
 * The processes of one step. `nohup`, `setsid` and daemons leave the leader's group and lose their
 * parent, so they are known by a tag that they inherit.
 */
export interface Family {
  leader: number;
  tag: number;
}

interface Listed {
  pid: number;
  parent: number;
  group: number;
  /** Text that holds the tag, if the process has it. */
  inherited: string;
}

export const newTag = () => randomInt(2 ** 46, 2 ** 47);

export const tagVariable = (tag: number) => ({ [`STARTED_BY_COSMOS_${tag}`]: '1' });

/**
 * `env -i` drops the variable, and servers such as nginx write over it. So on Linux the tag is also
 * the soft limit on file locks, which is inherited and which the kernel does not enforce.
 */
export async function tagLimit({ leader, tag }: Family): Promise<void> {
  if (process.platform === 'linux')
    await run('prlimit', [`--pid=${leader}`, `--locks=${tag}:`]).catch(() => {});
}

async function listFromProc(): Promise<Listed[]> {
  const listed: Listed[] = [];
  for (const pid of (await readdir('/proc')).filter((name) => /^\d+$/.test(name))) {
    const [stat = '', environ, limits = ''] = await Promise.all(
      ['stat', 'environ', 'limits'].map((name) =>
        readFile(`/proc/${pid}/${name}`, 'latin1').catch(() => ''),
      ),
    );
    const [state, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const inherited = `${environ} ${limits.replace(/Max file locks +/, 'STARTED_BY_COSMOS_')}`;
    if (state && state !== 'Z')
      listed.push({ pid: Number(pid), parent: Number(parent), group: Number(group), inherited });
  }
  return listed;
}

async function listFromPs(): Promise<Listed[]> {
  const args = ['-axEww', '-o', 'pid=,ppid=,pgid=,state=,command='];
  const { stdout } = await run('ps', args, { maxBuffer: Infinity });
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ](.*)/gm)].map(
    ([, pid, parent, group, inherited = '']) => ({
      ...{ pid: Number(pid), parent: Number(parent), group: Number(group) },
      inherited,
    }),
  );
}

/** Those that are alive. `known` carries on the descendants whose parent has ended meanwhile. */
async function membersOf({ leader, tag }: Family, known: number[]): Promise<number[]> {
  const all = await (process.platform === 'linux' ? listFromProc() : listFromPs());
  const isOwn = ({ pid, group, inherited }: Listed) =>
    group === leader || known.includes(pid) || inherited.includes(`STARTED_BY_COSMOS_${tag}`);
  const members = new Set(all.filter(isOwn).map(({ pid }) => pid));
  for (const member of members)
    for (const { pid, parent } of all) if (parent === member) members.add(pid);
  return [...members];
}

/** It fails for a process that has ended, or that runs as another user. */
const send = (pid: number, signal: NodeJS.Signals) => void attempt(() => process.kill(pid, signal));

/** Asks each process of the family to end, and kills those that stay. */
export async function endFamily(family: Family): Promise<void> {
  if (!hasProcessGroups)
    return void (await run('taskkill', ['/pid', `${family.leader}`, '/t', '/f']).catch(() => {}));
  const start = performance.now();
  for (let known: number[] = []; performance.now() - start < GIVE_UP_MS;) {
    const members = await membersOf(family, known).catch(() => send(-family.leader, 'SIGKILL'));
    if (!members?.length) return;
    const isLate = performance.now() - start > TIME_TO_END_MS;
    for (const pid of members) {
      if (isLate) send(pid, 'SIGKILL');
      else if (!known.includes(pid)) send(pid, 'SIGTERM');
    }
    known = members;
    await sleep(LOOK_AGAIN_MS);
  }
}

/** As `endFamily`, but the leader gets no time for another move. */
export function killFamily(family: Family): Promise<void> {
  if (hasProcessGroups) send(family.leader, 'SIGKILL');
  return endFamily(family);
}
