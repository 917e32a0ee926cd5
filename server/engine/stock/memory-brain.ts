import { signal } from '@preact/signals-core';
import { plainUtf8 } from '@/lib/base/text/encoding';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import type { ChangeLog } from '@/lib/brain/change';
import { NO_COPY } from '@/lib/brain/copy';
import { NO_DATABASE } from '@/lib/brain/database';
import { NO_HOST, NO_OUTPUTS } from '@/lib/brain/host';
import { NO_SESSIONS } from '@/lib/brain/live';
import { NO_MEANING } from '@/lib/brain/meaning-index';
import { NO_OUTSIDE } from '@/lib/brain/outside';
import { NO_RUN_DETAILS } from '@/lib/brain/run-details';
import { NO_RUN_WORK } from '@/lib/brain/run-work';
import { storedClaimsOf } from '@/lib/brain/stored-claims';
import type { WordIndex } from '@/lib/brain/word-index';
import { NO_WORDINGS } from '@/lib/brain/wordings';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { noServices } from '@/lib/contract/services';
import { IN_MEMORY } from '@/server/store/connection';
import { IndexDatabase } from '@/server/store/index-database';
import { Clock } from '../clock';
import { revisionOf } from '../files/disk-file';
import { FileWords } from '../search/file-words';
import { countTokens } from '../tokens';

const NO_LINES: unknown[] = [];
const NO_HISTORY: ChangeLog = {
  indexing: () => undefined,
  authors: () => [],
  part: () => ({ changes: [] }),
  within: () => [],
  giveWay() {},
  find: () => undefined,
  undoneBy: () => undefined,
  version() {
    throw new Refusal('unavailable', say('engine.no-history-in-memory'));
  },
};

function fileOf(path: string, text: string): BrainFile {
  const bytes = Buffer.from(text);
  return {
    path,
    realPath: path,
    text,
    bytes: bytes.length,
    modifiedAt: Date.now(),
    encoding: plainUtf8,
    revision: revisionOf(bytes),
    problem: undefined,
  };
}

/** A brain that is only a set of texts. */
export class MemoryBrain implements Brain {
  readonly example = false;
  readonly services = noServices;
  readonly copy = NO_COPY;
  readonly runDetails = NO_RUN_DETAILS;
  readonly runWork = NO_RUN_WORK;
  readonly clock = new Clock(Date.now);
  readonly countTokens = countTokens;
  private readonly files = signal(new Map<string, BrainFile>());
  readonly words: WordIndex = new FileWords(this, new IndexDatabase(IN_MEMORY));
  readonly meaning = NO_MEANING;
  readonly wordings = NO_WORDINGS;

  constructor(readonly name: string) {}

  /** A text that is the same keeps its file, and so all that was parsed from it. */
  replace(texts: Map<string, string>): void {
    const known = this.files.peek();
    const files = [...texts.keys()].sort().map((path) => {
      const [file, text = ''] = [known.get(path), texts.get(path)];
      return file?.text === text ? file : fileOf(path, text);
    });
    if (files.length === known.size && files.every((file) => known.get(file.path) === file)) return;
    this.files.value = new Map(files.map((file) => [file.path, file]));
  }

  file = (path: string) => this.files.value.get(path);
  under = (folder: string) =>
    [...this.files.value.values()].filter(({ path }) => !folder || path.startsWith(`${folder}/`));
  isInProgramme = () => false;
  topLevel = () => [...new Set(this.under('').map(({ path }) => path.replace(/\/.*/, '')))];
  hasFolder = (name: string) => this.under(name).length > 0;
  claims = () => storedClaimsOf(this);
  claimSource = () => '';
  vanished = () => false;
  leftOut = () => [];
  resolve = (path: string) => path;
  indexing = () => undefined;
  select = () => [];
  log = () => NO_LINES;
  database = () => NO_DATABASE;
  sourceTroubles = () => [];
  live = () => NO_SESSIONS;
  host = () => NO_HOST;
  outputs = () => NO_OUTPUTS;
  history = () => NO_HISTORY;
  outside = () => NO_OUTSIDE;
  now = () => this.clock.now();
  isPast = (time: number) => this.clock.isPast(time);
}
