import { knowsProject } from '@/lib/access/records/seen-given';
import type { WriteContext } from '@/lib/access/viewer';
import { truncate } from '@/lib/base/text/lines';
import {
  placeholdersIn,
  valuesOf,
  type Arguments,
  type Definition,
} from '@/lib/brain/workflows/definition';
import { Refusal } from '@/lib/contract/errors';
import type { WorkflowInput } from '@/lib/contract/inputs';
import { limits } from '@/lib/contract/limits';
import { say } from '@/lib/contract/message';

/** The name of one file or folder: no separator, no pattern, and no `..`. */
const PLAIN_NAME = /^[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_.-]*[\p{L}\p{M}\p{N}_])?$/u;

function valueFor(input: WorkflowInput, typed: string | undefined): string {
  const { name, options } = input;
  const value = typed?.trim() ? typed : (input.default ?? '');
  if (!value && input.required)
    throw new Refusal('invalid', say('workflows.input-required', { name }));
  if (value.length > limits.inputCharacters) {
    throw new Refusal(
      'invalid',
      say('workflows.input-too-long', {
        name,
        inputCharacters: limits.inputCharacters,
      }),
    );
  }
  if (value && options?.includes(value) === false)
    throw new Refusal(
      'invalid',
      say('workflows.input-not-an-option', { name, options: options.join(', ') }),
    );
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

/** What a run starts with: every declared input has a value, which may be empty. */
export function checkedArguments(
  { brain, viewer }: WriteContext,
  definition: Definition,
  { inputs = {}, project }: Arguments,
): Arguments {
  const declared = definition.inputs ?? [];
  const names = declared.map(({ name }) => name);
  const typed = new Map(Object.entries(inputs));
  const unknown = [...typed.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known =
      names.length > 0
        ? say('workflows.remedy-known-inputs', { names: names.join(', ') })
        : say('workflows.remedy-no-inputs');
    throw new Refusal(
      'invalid',
      say('workflows.has-no-input', {
        id: definition.id,
        unknown: truncate(unknown, 60),
        known,
      }),
    );
  }
  if (project !== undefined && !knowsProject(brain, viewer, project)) {
    throw new Refusal('invalid', say('workflows.project-not-found', { project }));
  }
  const values = declared.map(
    (input) => [input.name, valueFor(input, typed.get(input.name))] as const,
  );
  const given = { inputs: values.length > 0 ? Object.fromEntries(values) : undefined, project };
  checkScopes(definition, given);
  return given;
}
