import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { SUMMARY_VERSION } from '@/lib/api/shelves';
import packageJson from '@/package.json';
import { attempt } from '@/server/system/faults';

/** A time that names no zone is read in the machine's, so what was read holds for that zone alone. */
const ZONE = [0, 6].map((month) => new Date(2020, month).getTimezoneOffset());

function headerOf(body: Buffer): string {
  return JSON.stringify({
    version: SUMMARY_VERSION,
    cosmos: packageJson.version,
    zone: ZONE,
    checksum: crc32(body),
  });
}

function* linesOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0, end; (end = bytes.indexOf('\n', start)) !== -1; start = end + 1)
    yield bytes.subarray(start, end);
}

/**
 * A file outside the brain that saves reading the brain again. One that is missing, damaged or of
 * another version counts as empty, and one that cannot be written costs only time.
 */
export class Cache<Data, Page = never> {
  private readonly path: string;

  constructor(
    private readonly folder: string,
    name: string,
  ) {
    this.path = `${folder}/${name.replaceAll('/', '-')}.jsonl`;
  }

  /** A page is parsed only when its function is called. */
  read(): { data: Data; pages: (() => Page)[] } | undefined {
    return attempt(() => {
      const bytes = readFileSync(this.path);
      const [header, data, ...pages] = linesOf(bytes);
      if (!header || !data || String(header) !== headerOf(bytes.subarray(header.length + 1)))
        return undefined;
      return {
        data: JSON.parse(String(data)) as Data,
        pages: pages.map((page) => () => JSON.parse(String(page)) as Page),
      };
    });
  }

  write(data: Data, pages: Page[] = []): void {
    attempt(() => {
      const body = Buffer.from(
        [data, ...pages].map((each) => `${JSON.stringify(each)}\n`).join(''),
      );
      // Two engines may write this at once. The checksum refuses a mix of the two.
      const draft = `${this.path}.tmp`;
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(draft, `${headerOf(body)}\n`, { mode: 0o600 });
      writeFileSync(draft, body, { flag: 'a' });
      renameSync(draft, this.path);
    });
  }
}
