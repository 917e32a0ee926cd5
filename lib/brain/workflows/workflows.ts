import { Cron } from 'croner';
import { uniqueBy } from '@/lib/base/lists';
import { keyword } from '@/lib/base/text/slips';
import { isTimeZone } from '@/lib/base/time';
import { parseYaml } from '@/lib/base/yaml/parse';
import {
  entriesOf,
  entryOf,
  get,
  itemsOf,
  listAt,
  textAt,
  textsAt,
  textsIn,
  type ListedText,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import { MOST_PROJECTS } from '@/lib/contract/actions/workflows';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import type { Diagnostic } from '@/lib/contract/common';
import { oneOf, say } from '@/lib/contract/message';
import type { Brain, BrainFile } from '../brain';
import { composeOf } from '../compose';
import { derive, perFile } from '../derive';
import { filesIn, remark, syntaxDiagnostics, warning } from '../documents';
import { baseName, folderOf, projectKey, stem, YAML_FILE } from '../paths';
import { activeTierOf } from '../public-facts';
import { rosterOf } from '../roster';
import { stepsOf, type Definition, type Step } from './definition';
import { Fields } from './fields';
import { checkGuards, meansDraft } from './guards';
import { packetRefusal, senderOf } from './permits';
import { checkInputUses, readInputs } from './read-inputs';
import { readChain, readFanOut, STEP_TERMS } from './read-steps';

export interface Workflow {
  id: string;
  file: BrainFile;
  name: string;
  description: string;
  status: 'ready' | 'draft' | 'invalid';
  schedule: string | undefined;
  /** The zone of the schedule. Undefined for the server's own. */
  timeZone: string | undefined;
  /** The projects that it names. Its schedule starts one run for each. */
  projects: string[];
  definition: Definition;
  steps: Step[];
  agentNames: ListedText[];
  diagnostics: Diagnostic[];
}

export function isWorkflowPath(path: string): boolean {
  return (
    folderOf(path).toLowerCase() === 'workflows' &&
    YAML_FILE.test(path) &&
    !/^[_.]/.test(baseName(path))
  );
}

export function nextOccurrence(cron: string, after: number, timezone?: string): number | undefined {
  return new Cron(cron, { timezone }).nextRun(new Date(after))?.getTime();
}

export function validCron(text: string | undefined): string | undefined {
  try {
    // croner would take a date for a one-off job.
    return text && !text.includes(':') && nextOccurrence(text, 0) !== undefined ? text : undefined;
  } catch {
    return undefined;
  }
}

export const TIME_ZONE_KEYS = ['timezone', 'time_zone', 'tz'];
export const PROJECT_KEYS = ['project', 'projects', 'projet', 'projets'];
/** What a folder, a command or a placeholder has, and a name does not. */
const NOT_A_NAME = /^[.~]|[/\\$;|`<>{}\p{Cc}]|&&/u;
const TOP_KEYS = [
  'chain',
  'for_each',
  'inputs',
  'status',
  'schedule',
  'concurrency',
  'on_return',
  'on_complete',
  'on_escalate',
  'budget',
  ...TIME_ZONE_KEYS,
  ...PROJECT_KEYS,
];
const RUNNABLE =
  /^(ready|active?|actif|enabled|on|live|open|ok|stable|final|published|approved|validated|valide|pret|prod|production|running|in_progress|en_cours|done|completed?)$/;

function readTimeZone(fields: Fields, root: YamlNode | undefined): string | undefined {
  const key = TIME_ZONE_KEYS.find((name) => get(root, name)) ?? 'timezone';
  return fields.read(root, key, say('workflows.expected-time-zone'), () => {
    const name = textAt(root, key);
    return name && isTimeZone(name) ? name : undefined;
  });
}

function readProjects(fields: Fields, root: YamlNode | undefined): string[] {
  const expected = say('workflows.expected-project-names', { most: MOST_PROJECTS });
  const names = PROJECT_KEYS.flatMap(
    (key) =>
      fields.read(root, key, expected, () => {
        const listed = textsAt(root, key);
        // A map, such as one with a path in it, holds texts that are not listed.
        const isList = listed.length >= textsIn(get(root, key)).length;
        const areNames = listed.every((name) => name.length <= 200 && !NOT_A_NAME.test(name));
        return isList && areNames && listed.length <= MOST_PROJECTS ? listed : undefined;
      }) ?? [],
  );
  return uniqueBy(names, (name) => projectKey(name));
}

/** A status that is not understood may be meant to stop the workflow, so it is an error. */
function readStatus(fields: Fields, root: YamlNode | undefined): 'draft' | 'ready' | undefined {
  const status = textsIn(get(root, 'status')).join(' ');
  return fields.read(root, 'status', oneOf(['draft', 'ready']), () => {
    if (meansDraft(status)) return 'draft';
    return RUNNABLE.test(keyword(status)) ? 'ready' : undefined;
  });
}

/** Reports keys that too little or too much indentation has moved between a step and the top. */
function checkLevels(fields: Fields, root: YamlNode, steps: YamlNode[]): void {
  const lastStep = steps.at(-1);
  for (const { key = '', line } of entriesOf(root)) {
    if (lastStep && line > lastStep.line && STEP_TERMS.includes(key.toLowerCase()))
      fields.error(line, say('workflows.named-key-outside-step', { key }));
  }
  for (const entry of steps.map((step) => entryOf(step, 'schedule'))) {
    if (entry && validCron(textAt(entry.node)))
      fields.error(entry.line, say('workflows.schedule-inside-step'));
  }
}

export const parseWorkflow = perFile((file): Workflow => {
  const document = parseYaml(file.text);
  const { root } = document;
  const id = stem(file.path);
  const fields = new Fields(file.path, 'invalid_workflow');
  const forEach = get(root, 'for_each');
  if (!get(root, 'chain') === !forEach) fields.error(1, say('workflows.shape-missing'));

  const stepNodes = forEach ? [forEach] : itemsOf(get(root, 'chain')).map(({ node }) => node);
  if (root) {
    checkGuards(fields, file.text, root, stepNodes);
    checkLevels(fields, root, stepNodes);
    fields.checkKeys(root, TOP_KEYS);
  }

  const inputs = /\{\{\s*inputs\./.test(file.text)
    ? readInputs(fields, root)
    : fields.leniently(() => readInputs(fields, root));
  if (root) checkInputUses(fields, root, stepNodes, inputs);

  const definition: Definition = {
    id,
    inputs: inputs.length > 0 ? inputs : undefined,
    concurrency:
      fields.count(root, 'concurrency', 1, 1000) ??
      fields.count(forEach, 'concurrency', 1, 1000) ??
      1,
    budgetUsd: fields.leniently(() => fields.dollars(root, 'budget')),
    chain: root && get(root, 'chain') && readChain(fields, root),
    fanOut: root && forEach && readFanOut(fields, root, forEach),
    onComplete:
      textsIn(get(root, 'on_complete'))
        .join(' ')
        .replace(/^(→|->)\s*/, '')
        .trim() || undefined,
  };
  const schedule = fields.read(root, 'schedule', say('workflows.expected-cron'), () =>
    validCron(textAt(root, 'schedule')),
  );
  const timeZone = schedule && readTimeZone(fields, root);
  const projects = readProjects(fields, root);
  const status = readStatus(fields, root) ?? 'ready';
  // A line that was dropped or misplaced may have been a gate, so such a file does not run.
  const syntax = syntaxDiagnostics(file, document).map((diagnostic, index): Diagnostic =>
    document.problems[index]?.harmless ? diagnostic : { ...diagnostic, severity: 'error' },
  );
  const diagnostics = [...syntax, ...(file.problem ? [] : fields.diagnostics)];
  const needed = inputs.find((input) => input.required && input.default === undefined);
  if (schedule && needed) {
    const message = say('workflows.schedule-input-missing', { name: needed.name });
    diagnostics.push(
      warning('schedule_needs_input', message, file.path, entryOf(root, 'schedule')?.line),
    );
  }
  const invalid = diagnostics.some(({ severity }) => severity === 'error');

  return {
    id,
    file,
    name: textAt(root, 'name') ?? textAt(root, 'workflow') ?? id,
    description: textAt(root, 'description') ?? textAt(root, 'note') ?? '',
    status: invalid ? 'invalid' : status,
    schedule,
    timeZone,
    projects,
    definition,
    steps: invalid ? [] : stepsOf(definition),
    agentNames: stepNodes.flatMap((node) =>
      ['agents', 'agent', 'spawn'].flatMap((key) => listAt(node, key)),
    ),
    diagnostics,
  };
});

export const workflowsOf = derive(
  (brain) =>
    new Map(filesIn(brain, 'workflows').map((file) => [stem(file.path), parseWorkflow(file)])),
);

/** An agent that is unknown or barred does not stop a workflow: its task waits until that changes. */
export function workflowDiagnostics(
  brain: Brain,
  { file, diagnostics, agentNames }: Workflow,
): Diagnostic[] {
  const tier = composeOf(brain).kernelUser ? undefined : activeTierOf(brain);
  const waits = agentNames
    .filter(({ text }) => !text.includes('{{'))
    .flatMap(({ text, line }): Diagnostic[] => {
      const agent = rosterOf(brain).find(text)?.id ?? (isBuiltIn(text) ? text : undefined);
      if (!agent)
        return [
          remark('unknown_agent', say('workflows.step-agent-unknown', { text }), file.path, line),
        ];
      const refusal = packetRefusal(brain, { tier }, senderOf(brain), agent, 'SPAWN');
      const message = say('workflows.agent-cannot-take-step', { agent, refusal });
      return refusal ? [remark('barred_agent', message, file.path, line)] : [];
    });
  return [...diagnostics, ...waits].slice(0, 50);
}
