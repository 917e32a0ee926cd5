import type { CSSProperties } from 'react';
import { Toaster as Sonner } from 'sonner';
import { useTheme } from '@/lib/client/theme';

const tokens = {
  '--normal-bg': 'var(--color-surface)',
  '--normal-border': 'var(--color-line)',
  '--normal-text': 'var(--color-ink)',
  fontFamily: 'var(--font-sans)',
  // An open dialog turns off the pointer for the rest of the page, Undo included.
  pointerEvents: 'auto',
} as CSSProperties;

export default function Toaster() {
  return <Sonner theme={useTheme()} style={tokens} closeButton />;
}
