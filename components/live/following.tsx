import { Radio } from 'lucide-react';
import { InlineLink } from '@/components/ui/app-link';
import { Code } from '@/components/ui/code';
import { CommandLine } from '@/components/ui/command-line';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { stateTabs } from '@/components/ui/page-tabs';
import { rich, t } from '@/lib/client/words';

const FLAG = '--transcripts ~/.claude/projects';

export function NotFollowing() {
  return (
    <EmptyState
      framed
      icon={Radio}
      title={t('live.not-following-title')}
      className="py-16"
      action={<CommandLine command={FLAG} label={t('live.copy-the-flag')} />}
    >
      {rich('live.follow-offer', { code: <Code /> })}
    </EmptyState>
  );
}

export function ExamplesNotice() {
  return (
    <Notice>
      {rich('live.examples-hint', { link: <InlineLink href={stateTabs.past.href} /> })}
    </Notice>
  );
}
