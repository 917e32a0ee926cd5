import type { Brain } from '@/lib/brain/brain';
import { claimDiagnosticsOf } from '@/lib/brain/claims';
import { locksOf } from '@/lib/brain/locks';
import type { Diagnostic } from '@/lib/contract/common';

export function stateDiagnostics(brain: Brain): Diagnostic[] {
  return [...claimDiagnosticsOf(brain), ...locksOf(brain).diagnostics, ...brain.sourceTroubles()];
}
