import { TextField } from '@/components/ui/text-field';
import type { Setup } from '@/lib/contract/views/settings';
import { SettingForm } from './setting-form';
import { useCheck } from './use-check';
import { useSetting } from './use-setting';

export function TelegramForm({ telegram: { chatId, byFlag } }: Pick<Setup, 'telegram'>) {
  const on = chatId !== null;
  const { fields, edit, save, changed, disabled } = useSetting({
    token: '',
    chat: String(chatId ?? ''),
  });
  const bot = { token: fields.token || undefined, chatId: Number(fields.chat) };
  const isComplete = /^-?\d+$/.test(fields.chat) && (on || fields.token !== '');
  const check = useCheck({ what: 'telegram', ...bot }, { disabled: !isComplete });
  return (
    <SettingForm
      title="Telegram"
      about="Your notifications go to one chat, and anyone in it can approve and reject as you. Test sends a message there."
      on={on}
      fixedBy={byFlag && 'BRAIN_TELEGRAM_TOKEN and BRAIN_TELEGRAM_CHAT_ID'}
      check={check}
      canSave={changed && !disabled}
      onSave={() => save({ telegram: bot })}
      onTurnOff={on && !byFlag && (() => save({ telegram: null }))}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label="Bot token"
          type="password"
          autoComplete="new-password"
          hint={
            on
              ? 'One is in use, and is never shown. Type another to replace it.'
              : 'From @BotFather.'
          }
          required={!on}
          disabled={byFlag}
          value={fields.token}
          onChange={(token) => edit({ token })}
        />
        <TextField
          label="Chat"
          hint="Its number, such as 123456789."
          required
          pattern="-?\d+"
          disabled={byFlag}
          value={fields.chat}
          onChange={(chat) => edit({ chat: chat.trim() })}
        />
      </div>
    </SettingForm>
  );
}
