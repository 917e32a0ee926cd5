import { Cron } from 'croner';
import { mayRead, notFound } from '@/lib/access/policy';
import type { Viewer } from '@/lib/access/viewer';
import { parseYaml } from '@/lib/base/yaml/parse';
import {
  entriesOf,
  get,
  itemsOf,
  listAt,
  textAt,
  wordAt,
  type ListedText,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { derive, perFile } from '@/lib/brain/derive';
import { filesIn, syntaxDiagnostics } from '@/lib/brain/documents';
import { baseName, folderOf, stem, YAML_FILE } from '@/lib/brain/paths';
import { rosterOf } from '@/lib/brain/roster';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import type { Diagnostic } from '@/lib/contract/common';
import { stepsOf, type Definition, type Step } from './definition';
import { Fields } from './fields';
import { readChain, readFanOut } from './read-steps';

export interface Workflow {
  id: string;
  file: BrainFile;
  name: string;
  description: string;
  status: 'ready' | 'draft' | 'invalid';
  schedule: string | undefined;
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

export function nextOccurrence(cron: string, after: number): number | undefined {
  return new Cron(cron).nextRun(new Date(after))?.getTime();
}

export function validCron(text: string | undefined): string | undefined {
  try {
    // croner would take a date for a one-off job.
    return text && !text.includes(':') && nextOccurrence(text, 0) !== undefined ? text : undefined;
  } catch {
    return undefined;
  }
}

function wordsIn(node: YamlNode | undefined): string[] {
  return node?.kind === 'scalar'
    ? [textAt(node) ?? '']
    : entriesOf(node).flatMap((entry) => wordsIn(entry.node));
}

export const parseWorkflow = perFile((file): Workflow => {
  const document = parseYaml(file.text);
  const { root } = document;
  const id = stem(file.path);
  const fields = new Fields(file.path, 'invalid_workflow');
  const forEach = get(root, 'for_each');
  if (!get(root, 'chain') === !forEach)
    fields.error(1, 'A workflow needs either a "chain" or a "for_each". Give it one.');

  const definition: Definition = {
    id,
    concurrency:
      fields.count(root, 'concurrency', 1, 1000) ??
      fields.count(forEach, 'concurrency', 1, 1000) ??
      1,
    chain: root && get(root, 'chain') && readChain(fields, root),
    fanOut: root && forEach && readFanOut(fields, root, forEach),
    onComplete:
      wordsIn(get(root, 'on_complete'))
        .join(' ')
        .replace(/^(→|->)\s*/, '')
        .trim() || undefined,
  };
  const schedule = fields.read(root, 'schedule', 'a cron pattern such as "0 9 * * 1-5"', () =>
    validCron(textAt(root, 'schedule')),
  );
  // A line that was dropped or misplaced may have been a gate, so such a file does not run.
  const syntax = syntaxDiagnostics(file, document).map((diagnostic, index): Diagnostic =>
    document.problems[index]?.harmless ? diagnostic : { ...diagnostic, severity: 'error' },
  );
  const diagnostics = [...syntax, ...(file.problem ? [] : fields.diagnostics)];
  const invalid = diagnostics.some(({ severity }) => severity === 'error');
  const stepNodes = forEach ? [forEach] : itemsOf(get(root, 'chain')).map(({ node }) => node);
  return {
    id,
    file,
    name: textAt(root, 'name') ?? textAt(root, 'workflow') ?? id,
    description: textAt(root, 'description') ?? textAt(root, 'note') ?? '',
    status: invalid ? 'invalid' : wordAt(root, 'status') === 'draft' ? 'draft' : 'ready',
    schedule,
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

/** An unknown agent does not stop a workflow: its task waits until the agent exists. */
export function workflowDiagnostics(
  brain: Brain,
  { file, diagnostics, agentNames }: Workflow,
): Diagnostic[] {
  const unknown = agentNames
    .filter(({ text }) => !text.includes('{{') && !isBuiltIn(text) && !rosterOf(brain).find(text))
    .map(({ text, line }): Diagnostic => ({
      code: 'unknown_agent',
      severity: 'info',
      message: `"${text}" is not an agent, so this step would wait. Correct the name.`,
      path: file.path,
      line,
    }));
  return [...diagnostics, ...unknown].slice(0, 50);
}

export function visibleWorkflows(brain: Brain, viewer: Viewer): Workflow[] {
  return [...workflowsOf(brain).values()].filter(({ file }) => mayRead(brain, viewer, file.path));
}

/** By file name, or else by the name inside. */
export function visibleWorkflow(brain: Brain, viewer: Viewer, name: string): Workflow {
  const workflows = visibleWorkflows(brain, viewer);
  const workflow =
    workflows.find(({ id }) => id === name) ?? workflows.find((each) => each.name === name);
  if (!workflow) throw notFound('workflow');
  return workflow;
}
