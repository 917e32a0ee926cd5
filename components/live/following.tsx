import { Radio } from 'lucide-react';
import { InlineLink } from '@/components/ui/app-link';
import { Card } from '@/components/ui/card';
import { Code } from '@/components/ui/code';
import { CommandLine } from '@/components/ui/command-line';
import { EmptyState } from '@/components/ui/empty-state';
import { InSettings } from '@/components/ui/in-settings';
import { LabelledSwitch } from '@/components/ui/labelled-switch';
import { Notice } from '@/components/ui/notice';
import { stateTabs } from '@/components/ui/page-tabs';
import { useAction } from '@/components/write/use-action';
import { useView } from '@/lib/client/use-view';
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

/** The invitation to follow Claude Code's sessions. Once that is on, Settings has the switch. */
export function FollowSwitch() {
  const { data } = useView('settings');
  const { send, disabled } = useAction();
  if (!data?.canSet || data.follow.on) return null;
  return (
    <Card className="p-3">
      <LabelledSwitch
        label={t('live.follow-claude-codes-sessions')}
        checked={false}
        disabled={disabled}
        onCheckedChange={() => send({ type: 'settings.set', follow: true })}
      >
        {rich('live.follow-hint', {
          code: <Code>{data.follow.folder}</Code>,
          inSettings: <InSettings />,
        })}
      </LabelledSwitch>
    </Card>
  );
}
