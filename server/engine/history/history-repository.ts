import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';

type Tree = Map<string, string | Tree>;

export const BRANCH = 'refs/heads/main';
/** Says how far taking the credentials of earlier releases out of the repository has got. */
const SCRUB_FILE = 'cosmos-scrub-1';

/**
 * A bare git repository of Cosmos's own. Each change is one commit, holding the files that it
 * touched under `before/` and `after/`. Objects are written directly: it takes no process per
 * write, needs no git on the machine, and cannot run the user's hooks or read their settings.
 */
export class HistoryRepository {
  private stored: Set<string> | undefined;

  constructor(private readonly dir: string) {}

  saveVersion(bytes: Buffer): string {
    return this.writeObject('blob', bytes);
  }

  readVersion(id: string): Buffer {
    if (/^[0-9a-f]{40}$/.test(id)) {
      if (existsSync(this.objectPath(id))) {
        const object = inflateSync(readFileSync(this.objectPath(id)));
        return object.subarray(object.indexOf(0) + 1);
      }
      // Someone ran `git gc` here, so they have git.
      const packed = spawnSync('git', ['--git-dir', this.dir, 'cat-file', 'blob', id], {
        maxBuffer: 16 << 20,
      });
      if (packed.status === 0) return packed.stdout;
    }
    throw new Refusal('unavailable', say('engine.history-version-missing'));
  }

  /** Stores a commit of `versions`, by path. Returns its id. */
  commit(
    versions: [path: string, blob: string][],
    parent: string | undefined,
    author: string,
    time: number,
    message: string,
  ) {
    const root: Tree = new Map();
    for (const [path, blob] of versions) {
      const names = path.split('/');
      const folder = names.slice(0, -1).reduce((tree, name) => {
        if (!(tree.get(name) instanceof Map)) tree.set(name, new Map());
        return tree.get(name) as Tree;
      }, root);
      folder.set(names.at(-1) ?? '', blob);
    }

    const signature = `${author} <> ${Math.floor(time / 1000)} +0000`;
    // In English: git reads it.
    const header = [
      `tree ${this.writeTree(root)}`,
      parent && `parent ${parent}`,
      `author ${signature}`,
      `committer ${signature}`,
    ];
    return this.writeObject(
      'commit',
      Buffer.from(`${header.filter(Boolean).join('\n')}\n\n${message}\n`),
    );
  }

  scrubState(): 'due' | 'begun' | 'done' {
    if (!existsSync(`${this.dir}/objects`)) return 'done';
    const path = `${this.dir}/${SCRUB_FILE}`;
    if (!existsSync(path)) return 'due';
    return readFileSync(path, 'utf8') === 'done' ? 'done' : 'begun';
  }

  setScrubState(state: 'begun' | 'done'): void {
    writeFileSync(`${this.dir}/${SCRUB_FILE}`, state, { flush: true });
  }

  /** Runs `store`, then deletes every object that it did not store, with all that `git gc` made. */
  keepOnlyWhatIsStoredBy(store: () => void): void {
    const stored = (this.stored = new Set());
    store();
    this.stored = undefined;
    const remove = (path: string) =>
      rmSync(`${this.dir}/${path}`, { recursive: true, force: true });
    for (const folder of readdirSync(`${this.dir}/objects`)) {
      const names = /^[0-9a-f]{2}$/.test(folder)
        ? readdirSync(`${this.dir}/objects/${folder}`)
        : [''];
      for (const name of names) if (!stored.has(folder + name)) remove(`objects/${folder}/${name}`);
    }
    for (const path of ['object.tmp', 'packed-refs', 'info/refs', 'logs']) remove(path);
  }

  head(): string | undefined {
    const read = (name: string) =>
      existsSync(`${this.dir}/${name}`) ? readFileSync(`${this.dir}/${name}`, 'utf8') : '';
    return (
      read(BRANCH).trim() || new RegExp(`^(\\w{40}) ${BRANCH}$`, 'm').exec(read('packed-refs'))?.[1]
    );
  }

  private writeTree(tree: Tree): string {
    const entries = [...tree].map(([name, child]) => {
      const isFile = typeof child === 'string';
      const id = Buffer.from(isFile ? child : this.writeTree(child), 'hex');
      const bytes = Buffer.concat([Buffer.from(`${isFile ? 100644 : 40000} ${name}\0`), id]);
      return { order: Buffer.from(isFile ? name : `${name}/`), bytes };
    });
    entries.sort((a, b) => a.order.compare(b.order));
    return this.writeObject('tree', Buffer.concat(entries.map(({ bytes }) => bytes)));
  }

  private writeObject(type: 'blob' | 'tree' | 'commit', content: Buffer): string {
    const object = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
    const id = createHash('sha1').update(object).digest('hex');
    const path = this.objectPath(id);
    this.stored?.add(id);
    if (existsSync(path)) return id;
    this.create();
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${this.dir}/object.tmp`, deflateSync(object), { flush: true });
    renameSync(`${this.dir}/object.tmp`, path);
    return id;
  }

  private objectPath(id: string): string {
    return `${this.dir}/objects/${id.slice(0, 2)}/${id.slice(2)}`;
  }

  private create(): void {
    // A full disk can leave the file there, but empty.
    if (statSync(`${this.dir}/HEAD`, { throwIfNoEntry: false })?.size) return;
    mkdirSync(`${this.dir}/refs/heads`, { recursive: true });
    if (!existsSync(`${this.dir}/objects`)) this.setScrubState('done');
    // In English: git reads it.
    writeFileSync(`${this.dir}/config`, '[core]\n\trepositoryformatversion = 0\n\tbare = true\n');
    // In English: git reads it.
    writeFileSync(`${this.dir}/HEAD`, `ref: ${BRANCH}\n`);
  }
}
