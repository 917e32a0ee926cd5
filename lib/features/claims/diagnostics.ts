import type { Brain } from '@/lib/brain/brain';
import { claimDiagnosticsOf } from '@/lib/brain/claims';
import { locksOf } from '@/lib/brain/locks';
import type { Diagnostic } from '@/lib/contract/common';

export function stateDiagnostics(brain: Brain): Diagnostic[] {
  const diagnostics = [
    ...claimDiagnosticsOf(brain),
    ...locksOf(brain).diagnostics,
    ...brain.sourceTroubles(),
  ];
  if (brain.hasFolder('brain-dolt')) {
    const message =
      'This kernel keeps claims in Dolt, which Cosmos cannot read. They are not shown.';
    diagnostics.push({ code: 'claims_in_dolt', severity: 'info', message });
  }
  return diagnostics;
}
