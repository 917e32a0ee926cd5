import type { Diagnostic } from '@/lib/contract/common';
import type { GivenRules, ProjectRules, ProjectTest } from '@/lib/contract/project-rules';
import type { RequestAnswer } from '@/lib/contract/question-tool';
import { DEFAULT_SETTINGS, workerNamesOf, type Settings } from '@/lib/contract/settings';
import type { Output } from '@/lib/contract/work';
import type { WorkerProgram } from '@/lib/contract/worker';
import { isSameProject } from './paths';
import type { TrialChange } from './trial-change';
import type { WordingRequest } from './wordings';

/** How the person who serves this copy of the brain has set it up. */
export interface Host {
  /** In force: what was saved, with the flags on top. */
  settings: Settings;
  /** The settings that a flag has fixed. */
  byFlag: readonly (keyof Settings)[];
  /** The projects that `--project` has fixed. The others can be changed. */
  projectsByFlag?: readonly string[];
  /** What the server offers. Undefined in an engine that no server runs, which has no settings. */
  suggested?: { transcripts: string; workers?: WorkerProgram[] };
  trouble?: Diagnostic;
  /** What a repository's files suggest for running it. */
  suggestRules?: (repository: string) => ProjectRules;
  /** The last try of each project's rules. They are kept in memory only. */
  tests?: ReadonlyMap<string, ProjectTest>;
}

export const NO_HOST: Host = { settings: DEFAULT_SETTINGS, byFlag: [] };

/** What a write changes on this machine, outside the brain. */
export interface HostChange {
  settings?: Partial<Settings>;
  trial?: TrialChange;
  project?: GivenRules & { name: string; folder?: string | null };
  test?: ProjectTest & { project: string };
  output?: { run: string; token: number; output: Output };
  answer?: RequestAnswer & { id: string };
  word?: WordingRequest;
  /** A session, or with no id all of them. */
  forget?: { id?: string };
}

export function repositoryOf({ settings }: Host, project: string): string | undefined {
  return Object.hasOwn(settings.projects, project) ? settings.projects[project] : undefined;
}

/** A project's name as the settings spell it. Undefined if they give it no repository. */
export function nameInSettings({ settings }: Host, project: string): string | undefined {
  return Object.keys(settings.projects).find((name) => isSameProject(name, project));
}

/** Undefined until the host has confirmed any. */
export function rulesOf({ settings }: Host, project: string | undefined): ProjectRules | undefined {
  const isSet = project !== undefined && Object.hasOwn(settings.projectRules, project);
  return isSet ? settings.projectRules[project] : undefined;
}

/** An engine that no server runs cannot tell whether a server elsewhere has a worker. */
export function hasNoWorker({ suggested, settings }: Host): boolean {
  return suggested !== undefined && settings.worker === null;
}

export function programNamed({ suggested }: Host, name: string | null): WorkerProgram | undefined {
  return suggested?.workers?.find((each) => each.name === name);
}

export const workersOf = (host: Host) =>
  workerNamesOf(host).flatMap((name) => programNamed(host, name) ?? []);

export function withoutSecrets(host: Host): Host {
  const { settings } = host;
  const telegram = settings.telegram && { ...settings.telegram, token: '' };
  return { ...host, settings: { ...settings, telegram } };
}

/** What the runner's workers have shown in each attempt, by the token of its lease. */
export interface Outputs {
  of(run: string, token: number): Output | undefined;
}

export const NO_OUTPUTS: Outputs = { of: () => undefined };
