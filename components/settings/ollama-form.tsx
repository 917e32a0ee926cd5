import { TextField } from '@/components/ui/text-field';
import { t } from '@/lib/client/words';
import type { Setup } from '@/lib/contract/views/settings';
import { SettingForm } from './setting-form';
import { useCheck } from './use-check';
import { useSetting } from './use-setting';

export function OllamaForm({ ollama, ollamaModel }: Pick<Setup, 'ollama' | 'ollamaModel'>) {
  const { fields, edit, save, changed, disabled } = useSetting({
    url: ollama.url ?? '',
    model: ollamaModel.name,
  });
  const url = ollama.byFlag ? undefined : fields.url;
  const model = ollamaModel.byFlag ? undefined : fields.model;
  const check = useCheck({ what: 'ollama', url, model }, { disabled: !fields.url });
  const urlFlag = ollama.byFlag && t('settings.ollama-flags');
  const modelFlag = ollamaModel.byFlag && '--ollama-model';
  return (
    <SettingForm
      title="Ollama"
      about={t('settings.ollama-hint')}
      on={ollama.url !== null}
      fixedBy={
        urlFlag && modelFlag ? t('settings.and-by', { urlFlag, modelFlag }) : urlFlag || modelFlag
      }
      check={check}
      canSave={changed && !disabled}
      onSave={() => save({ ollama: url === '' ? null : url, ollamaModel: model })}
      onTurnOff={ollama.url !== null && !ollama.byFlag && (() => save({ ollama: null }))}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label={t('settings.address')}
          hint={t('settings.usually-http')}
          disabled={ollama.byFlag}
          value={fields.url}
          onChange={(url) => edit({ url })}
        />
        <TextField
          label={t('settings.model')}
          required
          disabled={ollamaModel.byFlag}
          value={fields.model}
          onChange={(model) => edit({ model })}
        />
      </div>
    </SettingForm>
  );
}
