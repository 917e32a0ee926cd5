import { languages } from '@/components/shell/language-switch';
import { TextField } from '@/components/ui/input';
import { SelectField } from '@/components/ui/select';
import { language, t } from '@/lib/client/words';
import type { Setup } from '@/lib/contract/views/settings';
import { SettingForm } from './setting-form';
import { useCheck } from './use-check';
import { useSetting } from './use-setting';

export function TelegramForm({ telegram }: Pick<Setup, 'telegram'>) {
  const { chatId, byFlag } = telegram;
  const on = chatId !== null;
  const { fields, edit, bind, save, changed, disabled } = useSetting({
    token: '',
    chat: String(chatId ?? ''),
    language: on ? (telegram.language ?? 'en') : language,
  });
  const bot = {
    token: fields.token || undefined,
    chatId: Number(fields.chat),
    language: fields.language,
  };
  const isComplete = /^-?\d+$/.test(fields.chat) && (on || fields.token !== '');
  const check = useCheck({ what: 'telegram', ...bot }, { disabled: !isComplete });
  return (
    <SettingForm
      title="Telegram"
      about={t('settings.telegram-hint')}
      on={on}
      fixedBy={byFlag && t('settings.telegram-variables')}
      check={check}
      canSave={changed && !disabled}
      onSave={() => save({ telegram: bot })}
      onTurnOff={on && !byFlag && (() => save({ telegram: null }))}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label={t('settings.bot-token')}
          type="password"
          autoComplete="new-password"
          hint={on ? t('settings.token-saved-hint') : t('settings.from-botfather')}
          required={!on}
          disabled={byFlag}
          {...bind('token')}
        />
        <TextField
          label={t('settings.chat')}
          hint={t('settings.chat-id-hint')}
          required
          pattern="-?\d+"
          disabled={byFlag}
          value={fields.chat}
          onChange={(chat) => edit({ chat: chat.trim() })}
        />
        <SelectField label={t('language.label')} disabled={byFlag} {...bind('language')}>
          {languages.map((each) => (
            <option key={each} value={each} lang={each}>
              {new Intl.DisplayNames(each, { type: 'language' }).of(each)}
            </option>
          ))}
        </SelectField>
      </div>
    </SettingForm>
  );
}
