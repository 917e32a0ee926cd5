import { resembles } from '@/lib/base/text/slips';
import type { Brain } from '@/lib/brain/brain';
import { COMPOSE_FILE, composeOf } from '@/lib/brain/compose';
import { documentOf, syntaxDiagnostics, warning } from '@/lib/brain/documents';
import { rosterOf } from '@/lib/brain/roster';
import { tierInCycle, tierNamed } from '@/lib/brain/tiers';
import type { Diagnostic } from '@/lib/contract/common';
import { limits } from '@/lib/contract/limits';
import { say, type Text } from '@/lib/contract/message';

/** Files that seem meant as `brain-compose.yml`, in a brain that has none of that exact name. */
function misnamedCompose(brain: Brain): Diagnostic[] {
  const read = composeOf(brain).file?.path;
  if (read && read === read.toLowerCase()) return [];
  return brain
    .topLevel()
    .filter((name) => resembles(name.replace(/(\.(ya?ml|txt))+$/i, ''), COMPOSE_FILE))
    .filter((name) => brain.file(name))
    .map((path) =>
      warning('misnamed', say('gates.compose-misnamed', { path, isRead: path === read }), path),
    );
}

export function gateDiagnostics(brain: Brain): Diagnostic[] {
  const { file, tiers, ignoredFromLine } = composeOf(brain);
  if (!file) return misnamedCompose(brain);
  const diagnostics = [...misnamedCompose(brain), ...syntaxDiagnostics(file, documentOf(file))];
  const report = (code: string, message: Text, line: number) =>
    diagnostics.push(warning(code, message, file.path, line));
  if (ignoredFromLine)
    report('too_large', say('gates.too-many-tiers', { tiers: limits.tiers }), ignoredFromLine);
  const cyclic = tierInCycle(tiers);
  if (cyclic) report('tier_cycle', say('gates.tier-cycle', { id: cyclic.id }), cyclic.line);
  for (const { id, line, extends: parent, sessions, agents } of tiers) {
    for (const name of new Set([parent, sessions.extends, agents.extends]))
      if (name && !tierNamed(brain, name))
        report('unknown_tier', say('gates.unknown-parent-tier', { id, name }), line);
    for (const { text, line } of agents.names)
      if (!rosterOf(brain).find(text))
        report('unknown_agent', say('gates.unknown-agent-in-tier', { id, text }), line);
  }
  return diagnostics;
}
