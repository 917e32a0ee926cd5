import { approvalsOf, type Approval } from '@/lib/access/records/approvals';
import { bactEntry } from '@/lib/access/records/seen-bact';
import type { WriteContext } from '@/lib/access/viewer';
import { MINUTE, parseTime } from '@/lib/base/time';
import { parseYaml } from '@/lib/base/yaml/parse';
import { get, itemsOf, textAt } from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { syntaxDiagnostics } from '@/lib/brain/documents';
import { stem } from '@/lib/brain/paths';
import type { FileEdit } from '@/lib/brain/plan';
import type { Proposal } from '@/lib/brain/proposals/proposal';
import { isWorkflowPath } from '@/lib/brain/workflows/workflows';

export const parseBact = perFile((file) => {
  const document = parseYaml(file.text);
  const entries = itemsOf(get(document.root, 'entries')).map(({ node }) => ({
    date: textAt(node, 'date') ?? '',
    type: textAt(node, 'type') ?? 'change',
    pattern: textAt(node, 'pattern') ?? '',
    approved_by: textAt(node, 'approved_by') ?? '',
    applied_to: textAt(node, 'applied_to') ?? '',
    /** Earlier releases wrote what the next run suggested, and named that run. */
    outcome: textAt(node, 'outcome') ?? null,
    run: textAt(node, 'run') ?? null,
    proposal: textAt(node, 'proposal') ?? null,
    workflow: textAt(node, 'workflow') ?? null,
    rule: textAt(node, 'rule') ?? null,
  }));
  return { entries, diagnostics: syntaxDiagnostics(file, document) };
});

export function learnedCycle(
  context: WriteContext,
  proposal: Proposal,
  path: string,
  rule?: unknown,
): FileEdit {
  return bactEntry(context, {
    type: proposal.type,
    pattern: proposal.pattern,
    applied_to: path,
    proposal: proposal.id,
    workflow: proposal.workflow ?? (isWorkflowPath(path) ? stem(path) : null),
    ...(typeof rule === 'string' && { rule }),
  });
}

/** A file's entries, each with the change that made it, if this copy's history has it. */
export function cyclesIn(brain: Brain, file: BrainFile) {
  const { byProposal, ofRules } = approvalsOf(brain);
  const taken = new Set<Approval | undefined>();
  const isFree = (each: Approval) => !taken.has(each) && each.change.logs.includes(file.path);
  return parseBact(file).entries.map((entry) => {
    const changedAt = parseTime(entry.date, 'local');
    // A change does not name its rule, so it is known by its time. Another copy may have made others.
    const isThen = ({ change }: Approval) =>
      Math.abs(Date.parse(change.at) - (changedAt ?? 0)) < MINUTE;
    // A proposal that was undone and approved again has an entry for each approval.
    const approvals = entry.proposal
      ? byProposal.get(entry.proposal)
      : ofRules.filter((each) => entry.rule && isThen(each));
    const approval = approvals?.find(isFree);
    taken.add(approval);
    return { entry, approval, changedAt };
  });
}

export type Cycle = ReturnType<typeof cyclesIn>[number];
