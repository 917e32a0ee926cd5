import { InSettings } from '@/components/ui/in-settings';
import { Card } from '@/components/ui/card';
import { Code } from '@/components/ui/code';
import { LabelledSwitch } from '@/components/ui/labelled-switch';
import { useAction } from '@/components/write/use-action';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';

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
