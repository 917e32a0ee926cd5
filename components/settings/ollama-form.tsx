import { TextField } from '@/components/ui/input';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Setup } from '@/lib/contract/views/settings';
import { SettingForm } from './setting-form';
import { useCheck } from './use-check';
import { useSetting } from './use-setting';

export function OllamaForm({ ollama, ollamaModel, embeddingModel }: Setup) {
  const { fields, bind, save, changed, disabled } = useSetting({
    url: ollama.url ?? '',
    model: ollamaModel.name,
    embeddingModel,
  });
  const url = ollama.byFlag ? undefined : fields.url;
  const model = ollamaModel.byFlag ? undefined : fields.model;
  const check = useCheck(
    { what: 'ollama', url, model, embeddingModel: fields.embeddingModel },
    { disabled: !fields.url },
  );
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
      onSave={() =>
        save({
          ollama: url === '' ? null : url,
          ollamaModel: model,
          embeddingModel: fields.embeddingModel,
        })
      }
      onTurnOff={ollama.url !== null && !ollama.byFlag && (() => save({ ollama: null }))}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label={t('settings.address')}
          hint={t('settings.usually-http')}
          disabled={ollama.byFlag}
          {...bind('url')}
        />
        <TextField
          label={t('settings.model')}
          required
          disabled={ollamaModel.byFlag}
          {...bind('model')}
        />
        <TextField
          label={t('settings.embedding-model')}
          hint={t('settings.embedding-model-hint')}
          required
          {...bind('embeddingModel')}
        />
      </div>
      <EmbeddingStatus />
    </SettingForm>
  );
}

function EmbeddingStatus() {
  const embedding = useView('search', { q: '' }).data?.embedding;
  if (!embedding) return null;
  const percent = Math.round(100 * embedding.done);
  return (
    <p className="text-sm text-muted">
      {percent < 100 ? t('settings.embedding-progress', { percent }) : t('settings.embedding-done')}{' '}
      {embedding.trouble}
    </p>
  );
}
