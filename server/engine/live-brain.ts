import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { batch, computed } from '@preact/signals-core';
import { recordKinds } from '@/lib/api/features';
import { withAgentView } from '@/lib/brain/agent-view';
import type { Brain, Indexing, SqlValue } from '@/lib/brain/brain';
import type { Host, HostChange } from '@/lib/brain/host';
import { storedClaimsOf } from '@/lib/brain/stored-claims';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { noServices, type Services } from '@/lib/contract/services';
import type { Settings } from '@/lib/contract/settings';
import { Store } from '@/server/store/store';
import { attempt } from '@/server/system/faults';
import { withoutLinks } from '@/server/system/paths';
import { Clock } from './clock';
import { copyFolder } from './copy-folder';
import { FileIndex } from './files/file-index';
import { Logs } from './files/log-tail';
import { Watcher } from './files/watcher';
import { AuditLog } from './history/audit-log';
import { HistorySources } from './history/history-sources';
import { CopyState } from './host/copy-state';
import { SettingsFile } from './host/settings-file';
import { OllamaWordings } from './local-wordings';
import { Meanings } from './meaning/meanings';
import { filePassages, saidPassages } from './meaning/passage-source';
import { Records } from './records/records';
import { FileWords } from './search/file-words';
import { ClaimsDatabase } from './sources/claims-database';
import { openClaims } from './sources/open-claims';
import { StoredRunDetails } from './sources/run-details';
import { StoredRunWork } from './sources/run-work';
import { SessionSources } from './sources/session-sources';
import type { Source } from './sources/source';
import { StepOutputs } from './sources/step-outputs';
import { StoredTrials } from './sources/trials';
import { countTokens } from './tokens';

export interface BrainOptions {
  dir: string;
  /** COSMOS_HOME: a folder outside every brain. */
  home: string;
  example?: boolean;
  /** The folder of Claude Code's transcripts to follow. */
  transcripts?: string;
  /** The folders that `--project` names. */
  projects?: Record<string, string>;
  /** The other settings that flags and variables have fixed. */
  flags?: Partial<Settings>;
  /** Given by a server. Without it, the saved settings are not read. */
  suggested?: Host['suggested'];
  /** A folder of invented transcripts, shown while no real ones are followed. */
  exampleTranscripts?: string;
  services?: Services;
  now?: () => number;
}

/** All that serving views and tools needs of a brain. */
export type ServedBrain = Brain & { clock: Clock };

/** Most brains are read whole in this time. An old one answers then, and shows its progress. */
const FIRST_ANSWER_MS = 1000;

const WORDS_EVERY_MS = 3000;

const LANDMARKS = [
  'agents',
  'noyau',
  'brain-compose.yml',
  'brain-compose.yaml',
  'brain-constitution.md',
];

export function locate(dir: string): string {
  if (!existsSync(dir)) {
    throw new Refusal('not_found', say('engine.brain-folder-missing', { dir }));
  }
  if (!statSync(dir).isDirectory() || !LANDMARKS.some((name) => existsSync(join(dir, name)))) {
    throw new Refusal('invalid', say('engine.not-a-brain', { dir }));
  }
  return withoutLinks(dir);
}

/** The brain as the rules see it, kept in step with its folder. */
export class LiveBrain implements Brain {
  readonly name: string;
  readonly example: boolean;
  readonly services: Services;
  readonly root: string;
  /** Outside the brain, for this copy's own state. It may not exist yet. */
  readonly copyFolder: string;
  readonly store: Store;
  readonly copy: CopyState;
  readonly runDetails: StoredRunDetails;
  readonly runWork: StoredRunWork;
  readonly trials: StoredTrials;
  readonly words: FileWords;
  readonly meaning: Meanings;
  readonly wordings = new OllamaWordings(() => this.host());
  readonly index: FileIndex;
  readonly records: Records;
  readonly clock: Clock;
  readonly watcher: Watcher;
  readonly changes: HistorySources;
  readonly audit: AuditLog;
  readonly countTokens = countTokens;
  private readonly files: ReturnType<typeof withAgentView>;
  private readonly logs: Logs;
  readonly sessions: SessionSources;
  private readonly stepOutputs: StepOutputs;
  readonly settings: SettingsFile;
  readonly claimStore: ClaimsDatabase;
  private readonly progress = computed((): Indexing | undefined => {
    const [files, rows] = [this.records.indexing.value, this.claimStore.table.left.value];
    return files ?? (rows === undefined ? undefined : { done: 0, total: rows });
  });
  private readonly wordTimer: NodeJS.Timeout | undefined;
  private readonly sources: readonly Source[];

  constructor({
    dir,
    home,
    suggested,
    flags,
    transcripts,
    projects,
    exampleTranscripts,
    example = false,
    services = noServices,
    now = Date.now,
  }: BrainOptions) {
    this.root = locate(dir);
    this.copyFolder = copyFolder(home, this.root);
    this.store = new Store(this.copyFolder);
    this.stepOutputs = new StepOutputs(this.store.archive);
    this.runDetails = new StoredRunDetails(this.store.archive);
    this.trials = new StoredTrials(this.store.archive);
    this.runWork = new StoredRunWork(this.store.archive, this.copyFolder);
    this.copy = new CopyState(this.copyFolder, this.store, this);
    // In English: for programs. The overview words it for pages.
    this.name = example ? 'Example brain' : basename(this.root);
    this.example = example;
    this.settings = new SettingsFile(
      this.copyFolder,
      this.store,
      { ...flags, transcripts, projects },
      suggested,
    );
    const followed = computed(() => this.host().settings.transcripts);
    const hasOllama = computed(() => this.host().settings.ollama !== null);
    const hasTelegram = computed(() => this.host().settings.telegram !== null);
    this.services = {
      get ollama() {
        return services.ollama || hasOllama.value;
      },
      get telegram() {
        return services.telegram || hasTelegram.value;
      },
      get transcripts() {
        return services.transcripts || followed.value !== null;
      },
    };
    this.clock = new Clock(now);
    this.logs = new Logs(this.root, (path) => this.watcher.retry(path));
    this.index = new FileIndex(this.root);
    this.files = withAgentView(this.index);
    const { root, store, index } = this;
    const context = {
      root,
      copyFolder: this.copyFolder,
      store,
      index,
      now,
      brain: this,
      catchUp: () => this.catchUp(),
    };
    this.words = new FileWords(this, store.index);
    // A server keeps the words ready for every process. Any other indexes only for a search.
    this.wordTimer =
      suggested &&
      setInterval(() => {
        this.words.start();
        attempt(() => this.sessions.said.start());
      }, WORDS_EVERY_MS).unref();
    this.records = new Records(recordKinds, context);
    this.claimStore = openClaims(context);
    this.records.onRead = () => this.claimStore.table.join();
    this.changes = new HistorySources(context);
    this.audit = this.changes.audit;
    this.sessions = new SessionSources(context, followed, exampleTranscripts);
    this.sources = [this.claimStore, ...this.changes.sources, ...this.sessions.sources];
    this.meaning = new Meanings(this.host, store.index, [
      filePassages(this, this.words),
      saidPassages(this, this.sessions.said),
    ]);
    this.sessions.said.words.onGone((documents) => this.meaning.remove('sessions', documents));
    this.watcher = new Watcher(this.index, {
      divert: (path) => this.sources.some((source) => source.notice?.(path)),
      debounced: () => this.catchUp(),
      rescanned: () => this.refreshSources(),
    });
  }

  async load(): Promise<void> {
    this.changes.load(() => this.index.refresh(['']));
    await this.refreshSources();
    await this.untilIndexed(FIRST_ANSWER_MS);
  }

  async untilIndexed(mostMs: number): Promise<void> {
    const deadline = performance.now() + mostMs;
    while (this.indexing() && performance.now() < deadline) await sleep(10);
  }

  async refreshSources(): Promise<void> {
    await Promise.all(this.sources.map((source) => source.refresh()));
  }

  /** Takes in the writes of other engines, and `paths`, as one change. */
  catchUp(paths: string[] = []): void {
    batch(() => {
      this.store.poll();
      this.changes.catchUp((written) => this.index.refresh(new Set([...paths, ...written])));
      this.watcher.flush();
      this.clock.catchUp();
    });
  }

  changeHost({ trial, output, test, settings, project, answer, forget, word }: HostChange): void {
    if (word) return void this.wordings.ask(word);
    if (trial) return this.trials.store(trial);
    if (forget) return this.sessions.forget(forget);
    if (output) return this.stepOutputs.show(output.run, output.token, output.output);
    if (test) return this.settings.noteTest(test);
    if (project) this.settings.changeProject(project);
    if (settings) this.settings.change(settings);
    if (!this.host().settings.answerPermissions) this.sessions.hooks.requests.releaseAll();
    if (answer) this.sessions.hooks.answer(answer.id, answer);
  }

  select = <Row>(table: string, sql: string, ...values: SqlValue[]) =>
    this.store.select<Row>(table, sql, values);
  indexing = () => this.progress.value;
  log = (path: string) => this.logs.linesOf(this.index.file(path));
  history = () => this.changes.history();
  outside = () => this.changes.outside();
  file = (path: string) => this.files.file(path);
  under = (folder: string) => this.files.under(folder);
  claims = () => storedClaimsOf(this);
  claimSource = () => this.claimStore.table.source.value;
  topLevel = () => this.files.topLevel();
  hasFolder = (name: string) => this.index.hasFolder(name);
  isInProgramme = (path: string) => this.index.rootOf(path) !== this.root;
  vanished = (name: string) => this.index.vanished(name);
  leftOut = () => this.index.leftOut();
  resolve = (path: string) => this.index.resolve(path);
  database = () => this.claimStore.data.value;
  live = () => this.sessions.live();
  host = () => this.settings.host.value;
  outputs = () => this.stepOutputs;
  sourceTroubles = () => [this.claimStore.trouble.value ?? []].flat();
  now = () => this.clock.now();
  isPast = (time: number) => this.clock.isPast(time);

  close(): void {
    this.watcher.flush();
    this.watcher.close();
    clearInterval(this.wordTimer);
    this.meaning.close();
    this.wordings.close();
    this.words.close();
    this.records.close();
    this.changes.close();
    for (const source of this.sources) source.close();
    this.sessions.close();
    this.settings.close();
    this.clock.close();
    this.runWork.branches.close();
    this.stepOutputs.store();
    this.store.close();
  }
}
