import type { Brain } from '@/lib/brain/brain';
import type { Diagnostic } from '@/lib/contract/views/common';
import { claimDiagnosticsOf } from './claims';
import { locksOf } from './locks';

export function stateDiagnostics(brain: Brain): Diagnostic[] {
  const diagnostics = [...claimDiagnosticsOf(brain), ...locksOf(brain).diagnostics];
  const { problem } = brain.database();
  if (problem)
    diagnostics.push({ code: 'database_unreadable', severity: 'error', message: problem });
  if (brain.hasFolder('brain-dolt')) {
    const message =
      'This kernel keeps claims in Dolt, which Cosmos cannot read. They are not shown.';
    diagnostics.push({ code: 'claims_in_dolt', severity: 'info', message });
  }
  return diagnostics;
}
