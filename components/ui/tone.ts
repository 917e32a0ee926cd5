export type Tone = 'neutral' | 'accent' | 'ok' | 'warn' | 'danger' | 'info';

export const toneText: Record<Tone, string> = {
  neutral: 'text-muted',
  accent: 'text-accent',
  ok: 'text-ok',
  warn: 'text-warn',
  danger: 'text-danger',
  info: 'text-info',
};
