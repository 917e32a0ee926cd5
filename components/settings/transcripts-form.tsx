import { LabelledSwitch } from '@/components/ui/labelled-switch';
import { TextField } from '@/components/ui/text-field';
import { useAction } from '@/components/write/use-action';
import type { SettingsView } from '@/lib/contract/views/settings';
import { SettingForm } from './setting-form';
import { useCheck } from './use-check';
import { useSetting } from './use-setting';

export function TranscriptsForm({
  follow,
  answerPermissions,
}: Pick<SettingsView, 'follow' | 'answerPermissions'>) {
  const { fields, edit, save, changed, disabled } = useSetting({ folder: follow.folder ?? '' });
  const switches = useAction();
  const check = useCheck({ what: 'transcripts', ...fields }, { disabled: !fields.folder });
  return (
    <SettingForm
      title="Transcripts"
      about="Claude Code’s record of your sessions, for Live Sessions and Distillation. No fork link or agent sees them."
      on={follow.on}
      fixedBy={follow.byFlag && '--transcripts'}
      check={check}
      canSave={changed && !disabled}
      onSave={() => save({ transcriptsFolder: fields.folder || null })}
    >
      <LabelledSwitch
        label="Follow Claude Code’s sessions"
        checked={follow.on}
        disabled={switches.disabled || follow.byFlag}
        onCheckedChange={(on) => switches.send({ type: 'settings.set', follow: on })}
      >
        Reads the saved folder, and never writes there.
      </LabelledSwitch>
      <LabelledSwitch
        label="Answer permissions from Cosmos"
        checked={answerPermissions}
        disabled={switches.disabled}
        onCheckedChange={(on) => switches.send({ type: 'settings.set', answerPermissions: on })}
      >
        Once Claude Code is connected, you can allow or deny in Live Sessions and in Telegram. The
        terminal still asks, and silence never allows.
      </LabelledSwitch>
      <TextField
        label="Folder"
        hint="Save it empty to go back to Claude Code’s own."
        disabled={follow.byFlag}
        value={fields.folder}
        onChange={(folder) => edit({ folder })}
      />
    </SettingForm>
  );
}
