import {
  entriesOf,
  flagAt,
  get,
  isNull,
  keysOf,
  listAt,
  textAt,
  wordAt,
  type ListedText,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import { limits } from '@/lib/contract/limits';
import { derive } from './derive';
import { documentOf, yamlFile, yamlNames, yamlRoot } from './documents';

export const COMPOSE_FILE = 'brain-compose';
export const LOCAL_COMPOSE_FILE = 'brain-compose.local';

/** A tier's `sessions` or `agents`, in any of the four forms. */
export interface Grant {
  all: boolean;
  extends: string | undefined;
  names: ListedText[];
}

export interface WrittenTier {
  id: string;
  /** The key as it is written. */
  key: string;
  line: number;
  description: string;
  extends: string | undefined;
  coachLevel: string | undefined;
  distillation: boolean | undefined;
  sessions: Grant;
  agents: Grant;
}

function readGrant(node: YamlNode | undefined): Grant {
  const listed = [...listAt(node), ...listAt(node, 'add')];
  return {
    all: listed.some(({ text }) => text === '*'),
    extends: wordAt(node, 'extends'),
    names: listed.filter(({ text }) => text !== '*'),
  };
}

export function readTiers(root: YamlNode | undefined): WrittenTier[] {
  const written = [...keysOf(get(root, 'feature_sets'))].slice(0, limits.tiers);
  return written.map(([key, { node, line }]) => ({
    id: key.toLowerCase(),
    key,
    line,
    description: textAt(node, 'description') ?? '',
    extends: wordAt(node, 'extends'),
    coachLevel: textAt(node, 'coach_level'),
    distillation: flagAt(node, 'distillation'),
    sessions: readGrant(get(node, 'sessions')),
    agents: readGrant(get(node, 'agents')),
  }));
}

export const composeOf = derive((brain) => {
  const file = yamlFile(brain, COMPOSE_FILE);
  const root = file && documentOf(file).root;
  // A file that is empty or gone may be in the middle of a save. Guessing "owner" would leak.
  const unreadable = file
    ? keysOf(root).size === 0
    : yamlNames(COMPOSE_FILE).some((name) => brain.vanished(name));
  const saysFalse = /^[^\S\r\n]*kerneluser\s*:\s*["']?(false|no|off)\b/im.test(file?.text ?? '');
  const kernelUser =
    !saysFalse && (isNull(get(root, 'kerneluser')) || flagAt(root, 'kerneluser') === true);
  const firstIgnored = [...keysOf(get(root, 'feature_sets')).values()][limits.tiers];
  return {
    file,
    unreadable,
    kernelUser,
    version: textAt(root, 'version'),
    tiers: readTiers(root),
    ignoredFromLine: firstIgnored?.line,
  };
});

/** Keys from the top of the machine's own file to its active instance. */
export function activeInstancePath(root: YamlNode | undefined): (string | number)[] | undefined {
  const instances = entriesOf(get(root, 'instances'));
  const index = instances.findIndex(({ node }) => flagAt(node, 'active'));
  return index === -1 ? undefined : ['instances', instances[index]?.key ?? index];
}

/** The few values that are taken from the secret machine file. Nothing else leaves it. */
export const localComposeOf = derive((brain) => {
  const root = yamlRoot(brain, LOCAL_COMPOSE_FILE);
  const active = entriesOf(get(root, 'instances')).find(({ node }) => flagAt(node, 'active'))?.node;
  const kernelVersion = textAt(root, 'kernel_version');
  return {
    posture: wordAt(active, 'posture'),
    tier: wordAt(active, 'feature_set') ?? wordAt(active, 'feature_set', 'tier'),
    kernelVersion: /^v?\d+(\.\d+)*$/.test(kernelVersion ?? '') ? kernelVersion : undefined,
  };
});

export const readKernelVersion = derive((brain) => composeOf(brain).version);
