import { useState } from 'react';
import { ModelChoice } from '@/components/jobs/model-choice';
import { Checkbox } from '@/components/ui/checkbox';
import { FormDialog } from '@/components/ui/form-dialog';
import { InSettings } from '@/components/ui/in-settings';
import { Notice } from '@/components/ui/notice';
import { useAction } from '@/components/write/use-action';
import { rich, t } from '@/lib/client/words';
import type { Reviewer } from '@/lib/contract/project-rules';
import type { Opinions } from '@/lib/contract/views/opinions';

interface Props extends NonNullable<Opinions['asking']> {
  run: string;
  commit?: string;
  onClose(): void;
}

export default function AskDialog({ run, commit, workers, author, project, onClose }: Props) {
  const { send, disabled } = useAction();
  const [picked, pick] = useState<Reviewer>({ worker: workers[0]?.name });
  const [always, setAlways] = useState(!!project?.always);
  const isAuthor = picked.worker === author.worker && picked.model === author.model;

  async function ask() {
    if (!(await send({ type: 'run.consult', run, commit, ...picked })).ok) return;
    if (project && (always || project.always))
      await send({
        type: 'settings.set',
        project: { name: project.name, secondOpinion: always ? picked : null },
      });
    onClose();
  }

  return (
    <FormDialog
      size="md"
      title={t('opinions.ask')}
      description={t('opinions.ask-hint')}
      onClose={onClose}
      submitLabel={t('opinions.ask-submit')}
      disabled={disabled || isAuthor || !picked.worker}
      onSubmit={ask}
    >
      {workers.length === 0 ? (
        <Notice tone="warn">{rich('opinions.no-reviewer', { inSettings: <InSettings /> })}</Notice>
      ) : (
        <div className="grid grid-cols-1 gap-3">
          <ModelChoice workers={workers} picked={picked} onPick={pick} />
          {isAuthor && <Notice>{t('opinions.same-model')}</Notice>}
          {project && (
            <Checkbox checked={always} onChange={setAlways}>
              {t('opinions.always', { project: project.name })}
            </Checkbox>
          )}
        </div>
      )}
    </FormDialog>
  );
}
