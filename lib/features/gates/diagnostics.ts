import type { Brain } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import { documentOf, syntaxDiagnostics, warning } from '@/lib/brain/documents';
import { rosterOf } from '@/lib/brain/roster';
import { tierInCycle, tierNamed } from '@/lib/brain/tiers';
import type { Diagnostic } from '@/lib/contract/common';
import { limits } from '@/lib/contract/limits';

export function gateDiagnostics(brain: Brain): Diagnostic[] {
  const { file, tiers, ignoredFromLine } = composeOf(brain);
  if (!file) return [];
  const diagnostics = syntaxDiagnostics(file, documentOf(file));
  const report = (code: string, message: string, line: number) =>
    diagnostics.push(warning(code, message, file.path, line));
  if (ignoredFromLine) {
    const message = `The tiers pass the limit of ${limits.tiers}, so the rest are ignored. Merge some.`;
    report('too_large', message, ignoredFromLine);
  }
  const cyclic = tierInCycle(tiers);
  if (cyclic)
    report('tier_cycle', `${cyclic.id} ends up extending itself. Break the cycle.`, cyclic.line);
  for (const tier of tiers) {
    for (const name of new Set([tier.extends, tier.sessions.extends, tier.agents.extends])) {
      if (name && !tierNamed(brain, name)) {
        report(
          'unknown_tier',
          `${tier.id} extends "${name}", which is not a tier. Correct the name.`,
          tier.line,
        );
      }
    }
    for (const { text, line } of tier.agents.names.filter(
      (name) => !rosterOf(brain).find(name.text),
    )) {
      report(
        'unknown_agent',
        `The ${tier.id} tier lists "${text}", which is not an agent. Correct the name or remove it.`,
        line,
      );
    }
  }
  return diagnostics;
}
