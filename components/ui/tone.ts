import type { LucideIcon } from 'lucide-react';

export type Tone = 'neutral' | 'accent' | 'ok' | 'warn' | 'danger' | 'info';

/** How a status is shown: its colour never goes without its word. */
export interface Look {
  label: string;
  tone: Tone;
  icon?: LucideIcon;
}

export const toneText: Record<Tone, string> = {
  neutral: 'text-muted',
  accent: 'text-accent',
  ok: 'text-ok',
  warn: 'text-warn',
  danger: 'text-danger',
  info: 'text-info',
};
