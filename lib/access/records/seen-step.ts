import { titleOf, type Step } from '@/lib/brain/workflows/definition';
import type { Translatable } from '@/lib/contract/message';
import type { PlannedStep } from '@/lib/contract/views/workflows';
import { CORE_LABEL } from '../names';
import { shownData } from '../redaction';
import type { Reader } from '../viewer';
import { isHiddenStep } from './hidden-steps';

/** A box of the diagram. A hidden step shows its place and its guards, and nothing that was typed. */
export function seenStep(
  reader: Reader,
  step: Step,
  index: number,
  hidden = isHiddenStep(reader, step),
): Translatable<PlannedStep> {
  const { id, type, agents, scope, gate, external = false, review = false, onVerdict = {} } = step;
  const harmless = { index, gate: gate ?? null, external, review, locked: hidden };
  if (hidden) {
    return {
      ...harmless,
      id: String(index + 1),
      title: CORE_LABEL,
      type: null,
      agents: [],
      scope: [],
      onVerdict: {},
    };
  }
  return {
    ...harmless,
    ...shownData(reader, {
      id,
      title: titleOf(step),
      type: type ?? null,
      agents,
      scope,
      onVerdict,
    }),
  };
}
