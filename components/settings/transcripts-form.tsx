import { useState } from 'react';
import { TextField } from '@/components/ui/input';
import { LabelledSwitch } from '@/components/ui/labelled-switch';
import { ForgetDialog } from '@/components/write/forget-dialog';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';
import type { SettingsView } from '@/lib/contract/views/settings';
import { SettingForm } from './setting-form';
import { useCheck } from './use-check';
import { useSetting } from './use-setting';

export function TranscriptsForm({
  follow,
  answerPermissions,
  agentsSearchSessions,
}: Pick<SettingsView, 'follow' | 'answerPermissions' | 'agentsSearchSessions'>) {
  const [offersForgetting, setOffersForgetting] = useState(false);
  const { fields, bind, save, changed, disabled } = useSetting({ folder: follow.folder ?? '' });
  const switches = useAction();
  const check = useCheck({ what: 'transcripts', ...fields }, { disabled: !fields.folder });
  async function setFollowing(on: boolean) {
    const result = await switches.send({ type: 'settings.set', follow: on });
    setOffersForgetting(result.ok && !on);
  }
  return (
    <SettingForm
      title={t('settings.transcripts')}
      about={t('settings.transcripts-hint')}
      on={follow.on}
      fixedBy={follow.byFlag && '--transcripts'}
      check={check}
      canSave={changed && !disabled}
      onSave={() => save({ transcriptsFolder: fields.folder || null })}
    >
      <LabelledSwitch
        label={t('settings.follow-claude-codes-sessions')}
        checked={follow.on}
        disabled={switches.disabled || follow.byFlag}
        onCheckedChange={setFollowing}
      >
        {t('settings.follow-hint')}
      </LabelledSwitch>
      {offersForgetting && <ForgetDialog onClose={() => setOffersForgetting(false)} />}
      <LabelledSwitch
        label={t('settings.agents-search-sessions')}
        checked={agentsSearchSessions}
        disabled={switches.disabled}
        onCheckedChange={(on) => switches.send({ type: 'settings.set', agentsSearchSessions: on })}
      >
        {t('settings.agents-search-sessions-hint')}
      </LabelledSwitch>
      <LabelledSwitch
        label={t('settings.answer-permissions-from-cosmos')}
        checked={answerPermissions}
        disabled={switches.disabled}
        onCheckedChange={(on) => switches.send({ type: 'settings.set', answerPermissions: on })}
      >
        {t('settings.answer-permissions-hint')}
      </LabelledSwitch>
      <TextField
        label={t('settings.folder')}
        hint={t('settings.transcripts-folder-hint')}
        disabled={follow.byFlag}
        {...bind('folder')}
      />
    </SettingForm>
  );
}
