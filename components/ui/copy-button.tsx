'use client';

import { Check, Copy, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { copyText } from '@/lib/client/copy-text';
import { t } from '@/lib/client/words';
import { IconButton } from './icon-button';

const outcomes = {
  copied: { icon: Check, label: t('ui.copied') },
  failed: { icon: X, label: t('ui.copy-failed') },
};

export function CopyButton({ text, label = t('ui.copy') }: { text: string; label?: string }) {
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
