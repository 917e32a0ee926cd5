import { knowsProject } from '@/lib/access/records/seen-given';
import type { WriteContext } from '@/lib/access/viewer';
import { truncate } from '@/lib/base/text/lines';
import { repositoryOf } from '@/lib/brain/host';
import { isSameProject } from '@/lib/brain/paths';
import { projectNamesOf } from '@/lib/brain/project-notes';
import {
  placeholdersIn,
  usesProject,
  valuesOf,
  type Arguments,
  type Definition,
} from '@/lib/brain/workflows/definition';
import type { Workflow } from '@/lib/brain/workflows/workflows';
import { Refusal } from '@/lib/contract/errors';
import type { WorkflowInput } from '@/lib/contract/inputs';
import { limits } from '@/lib/contract/limits';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';

/** The name of one file or folder: no separator, no pattern, and no `..`. */
const PLAIN_NAME = /^[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_.-]*[\p{L}\p{M}\p{N}_])?$/u;

function valueFor(input: WorkflowInput, typed: string | undefined): string {
  const { name, options } = input;
  const value = typed?.trim() ? typed : (input.default ?? '');
  if (!value && input.required) throw invalid('workflows.input-required', { name });
  if (value.length > limits.inputCharacters) {
    throw invalid('workflows.input-too-long', { name, inputCharacters: limits.inputCharacters });
  }
  if (value && options?.includes(value) === false)
    throw invalid('workflows.input-not-an-option', { name, options: options.join(', ') });
  return value;
}

/** An option is the workflow's own text, so it may be any path. */
function checkScopes({ chain = [], fanOut, inputs = [] }: Definition, given: Arguments): void {
  const values = new Map(Object.entries(valuesOf(given)));
  const paths = (fanOut ? [fanOut.step] : chain).flatMap(({ scope }) => scope);
  for (const placeholder of new Set(paths.flatMap(placeholdersIn))) {
    const value = values.get(placeholder);
    const input = inputs.find(({ name }) => `inputs.${name}` === placeholder);
    if (value === undefined || PLAIN_NAME.test(value) || input?.options?.includes(value)) continue;
    throw new Refusal(
      'invalid',
      input
        ? say('workflows.input-not-a-file-name', { name: input.name })
        : say('workflows.project-not-a-file-name'),
    );
  }
}

/** A name in a workflow's file, as the settings or the project's note spell it. */
export function spellingOf({ brain, viewer }: WriteContext, named: string): string | undefined {
  const alike = [...Object.keys(brain.host().settings.projects), ...projectNamesOf(brain)].filter(
    (name) => isSameProject(name, named) && knowsProject(brain, viewer, name),
  );
  const set = alike.filter((name) => repositoryOf(brain.host(), name) !== undefined);
  return set.find((name) => name === named) ?? alike[0];
}

/** The project that was given, else the one that the workflow names. */
function projectFor(
  context: WriteContext,
  { id, projects, definition }: Workflow,
  given: string | undefined,
): string | undefined {
  if (given === undefined && projects.length > 1) {
    const names = projects.join(', ');
    throw invalid('workflows.project-ambiguous', { id, names });
  }
  const project = given ?? projects[0];
  if (project === undefined) {
    if (!usesProject(definition)) return undefined;
    const placeholder = '{{project}}';
    throw invalid('workflows.project-required', { id, placeholder });
  }
  const known = spellingOf(context, project);
  if (known) return known;
  throw invalid('workflows.project-not-found', { project });
}

/** What a run starts with: every declared input has a value, which may be empty. */
export function checkedArguments(
  context: WriteContext,
  workflow: Workflow,
  { inputs = {}, project: asked }: Arguments,
): Arguments {
  const { definition } = workflow;
  const declared = definition.inputs ?? [];
  const names = declared.map(({ name }) => name);
  const typed = new Map(Object.entries(inputs));
  const unknown = [...typed.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known =
      names.length > 0
        ? say('workflows.remedy-known-inputs', { names: names.join(', ') })
        : say('workflows.remedy-no-inputs');
    throw invalid('workflows.has-no-input', {
      id: definition.id,
      unknown: truncate(unknown, 60),
      known,
    });
  }
  const project = projectFor(context, workflow, asked);
  const values = declared.map(
    (input) => [input.name, valueFor(input, typed.get(input.name))] as const,
  );
  const given = { inputs: values.length > 0 ? Object.fromEntries(values) : undefined, project };
  checkScopes(definition, given);
  return given;
}
