import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { batch, computed } from '@preact/signals-core';
import { shelvings } from '@/lib/api/shelves';
import { withAgentView } from '@/lib/brain/agent-view';
import type { Brain } from '@/lib/brain/brain';
import type { Host, HostChange } from '@/lib/brain/host';
import type { Outside } from '@/lib/brain/outside';
import { generationOf } from '@/lib/brain/public-facts';
import type { Shelf, Summary } from '@/lib/brain/shelf';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { noServices, type Services } from '@/lib/contract/services';
import type { Settings } from '@/lib/contract/settings';
import { Store } from '@/server/store/store';
import { Clock } from './clock';
import { copyFolder } from './copy-folder';
import { FileIndex } from './files/file-index';
import { Logs } from './files/log-tail';
import { Watcher } from './files/watcher';
import { AuditLog } from './history/audit-log';
import { CopyState } from './host/copy-state';
import { SettingsFile } from './host/settings-file';
import type { ClaimStore } from './sources/claim-store';
import { ClaimsDatabase } from './sources/claims-database';
import { CommitSource } from './sources/commit-source';
import { databaseSettings } from './sources/database-settings';
import { DiskChanges } from './sources/disk-changes';
import { HookSource } from './sources/hooks/hook-source';
import { StoredRunDetails } from './sources/run-details';
import { StoredRunWork } from './sources/run-work';
import type { Source } from './sources/source';
import { StepOutputs } from './sources/step-outputs';
import { TranscriptSource } from './sources/transcripts/transcript-source';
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

const LANDMARKS = [
  'agents',
  'noyau',
  'brain-compose.yml',
  'brain-compose.yaml',
  'brain-constitution.md',
];

export function locate(dir: string): string {
  if (!existsSync(dir)) {
    throw new Refusal('not_found', say('engine.does-not-exist-name', { dir }));
  }
  if (!statSync(dir).isDirectory() || !LANDMARKS.some((name) => existsSync(join(dir, name)))) {
    throw new Refusal('invalid', say('engine.not-brain-no-agents', { dir }));
  }
  return realpathSync.native(dir).replaceAll('\\', '/');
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
  readonly index: FileIndex;
  readonly clock: Clock;
  readonly watcher: Watcher;
  readonly audit: AuditLog;
  readonly countTokens = countTokens;
  private readonly files: ReturnType<typeof withAgentView>;
  private readonly logs: Logs;
  readonly transcripts: TranscriptSource;
  readonly hooks: HookSource;
  private readonly stepOutputs = new StepOutputs();
  readonly settings: SettingsFile;
  private readonly stopFollowing: () => void;
  readonly claims: ClaimStore;
  private readonly commits: CommitSource;
  private readonly diskChanges: DiskChanges;
  private readonly sources: readonly Source[];
  private readonly madeOutside = computed((): Outside => ({
    changes: [...this.diskChanges.data.value, ...this.commits.data.value].sort(
      (a, b) => b.at - a.at,
    ),
    texts: (change, ids) =>
      change.source === 'commit' ? this.commits.texts(change, ids) : this.diskChanges.texts(ids),
    trouble: this.commits.trouble.value,
  }));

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
    this.runDetails = new StoredRunDetails(this.store.archive);
    this.runWork = new StoredRunWork(this.store.archive, this.root);
    this.copy = new CopyState(this.copyFolder, this);
    // In English: for programs. The overview words it for pages.
    this.name = example ? 'Example brain' : basename(this.root);
    this.example = example;
    this.settings = new SettingsFile(
      join(this.copyFolder, 'settings.json'),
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
    const cacheFolder = join(this.copyFolder, 'cache');
    this.audit = new AuditLog(this.root, cacheFolder);
    this.index = new FileIndex(this.root, shelvings, cacheFolder);
    this.files = withAgentView(this.index);
    this.claims = new ClaimsDatabase(this.root, () =>
      // The example brain must not join the database of the person who tries it.
      databaseSettings(
        this.root,
        example ? {} : process.env,
        generationOf(this).claimsNeedDatabase,
      ),
    );
    this.commits = new CommitSource(this.index, () => this.host().settings.projects);
    this.diskChanges = new DiskChanges(this, this.index, join(this.copyFolder, 'outside'), () =>
      this.catchUp(),
    );
    this.sources = [this.claims, this.commits, this.diskChanges];
    this.transcripts = new TranscriptSource(
      this.root,
      join(this.copyFolder, 'sessions.jsonl'),
      now,
      exampleTranscripts,
      this.copyFolder,
    );
    this.stopFollowing = followed.subscribe((folder) =>
      this.transcripts.follow(folder ?? undefined),
    );
    this.hooks = new HookSource(
      this.root,
      join(this.copyFolder, 'hooks.json'),
      this.transcripts.data,
      now,
    );
    this.watcher = new Watcher(this.index, {
      divert: (path) => this.sources.some((source) => source.notice?.(path)),
      debounced: () => this.catchUp(),
      rescanned: () => {
        this.logs.forget((path) => this.index.isSettled(path));
        return this.refreshSources();
      },
    });
  }

  async load(): Promise<void> {
    this.audit.load();
    this.index.refresh(['']);
    this.diskChanges.start();
    await this.refreshSources();
  }

  async refreshSources(): Promise<void> {
    await Promise.all(this.sources.map((source) => source.refresh()));
  }

  /** Takes in the writes of other engines, and `paths`, as one change. */
  catchUp(paths: string[] = []): void {
    batch(() => {
      this.store.poll();
      const written = this.audit.poll();
      this.index.refresh(new Set([...paths, ...written]));
      this.diskChanges.forget(written);
      this.watcher.flush();
      this.clock.catchUp();
    });
  }

  changeHost({ output, settings, project, answer }: HostChange): void {
    if (output) return this.stepOutputs.show(output.token, output.output);
    if (project) this.settings.changeProject(project);
    if (settings) this.settings.change(settings);
    if (!this.host().settings.answerPermissions) this.hooks.requests.releaseAll();
    if (answer) this.hooks.requests.answer(answer.id, answer.decision);
  }

  log = (path: string) => this.logs.linesOf(this.index.file(path));
  history = () => this.audit.tracked();
  outside = () => this.madeOutside.value;
  file = (path: string) => this.files.file(path);
  under = (folder: string) => this.files.under(folder);
  settled = <T extends Summary, Survey>(shelf: Shelf<T, Survey>) => this.index.settled(shelf);
  topLevel = () => this.files.topLevel();
  hasFolder = (name: string) => this.index.hasFolder(name);
  vanished = (name: string) => this.index.vanished(name);
  leftOut = () => this.index.leftOut();
  resolve = (path: string) => this.index.resolve(path);
  database = () => this.claims.data.value;
  live = () => this.hooks.data.value;
  host = () => this.settings.host.value;
  outputs = () => this.stepOutputs.data.value;
  sourceTroubles = () => [this.claims.trouble.value ?? []].flat();
  now = () => this.clock.now();
  isPast = (time: number) => this.clock.isPast(time);

  close(): void {
    this.watcher.flush();
    this.watcher.close();
    this.index.save();
    this.audit.save();
    for (const source of this.sources) source.close();
    this.stopFollowing();
    this.hooks.close();
    this.transcripts.close();
    this.clock.close();
    this.runWork.branches.close();
    this.store.close();
  }
}
