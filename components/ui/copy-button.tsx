'use client';

import { Check, Copy, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { copyText } from '@/lib/client/copy-text';
import { IconButton } from './icon-button';

const outcomes = {
  copied: { icon: Check, label: 'Copied' },
  failed: { icon: X, label: 'The browser refused to copy. Select the text instead.' },
};

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }) {
  const [outcome, setOutcome] = useState<keyof typeof outcomes>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);
  return (
    <IconButton
      {...(outcome ? outcomes[outcome] : { icon: Copy, label })}
      aria-live="polite"
      onClick={async () => setOutcome((await copyText(text)) ? 'copied' : 'failed')}
    />
  );
}
