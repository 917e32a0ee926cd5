import { TextField } from '@/components/ui/text-field';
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
  const flags = [
    ollama.byFlag && '--ollama or COSMOS_OLLAMA',
    ollamaModel.byFlag && '--ollama-model',
  ];
  return (
    <SettingForm
      title="Ollama"
      about="A local model that summarises briefings and distils transcripts. Test asks it for one word."
      on={ollama.url !== null}
      fixedBy={flags.filter(Boolean).join(', and by ')}
      check={check}
      canSave={changed && !disabled}
      onSave={() => save({ ollama: url === '' ? null : url, ollamaModel: model })}
      onTurnOff={ollama.url !== null && !ollama.byFlag && (() => save({ ollama: null }))}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label="Address"
          hint="Usually http://127.0.0.1:11434"
          disabled={ollama.byFlag}
          value={fields.url}
          onChange={(url) => edit({ url })}
        />
        <TextField
          label="Model"
          required
          disabled={ollamaModel.byFlag}
          value={fields.model}
          onChange={(model) => edit({ model })}
        />
      </div>
    </SettingForm>
  );
}
