import { useState } from 'react';
import { closeDialogs } from '@/components/ui/dialog';
import { TextareaField } from '@/components/ui/input';
import { SelectField } from '@/components/ui/select';
import { runHref } from '@/lib/client/hrefs';
import { useNavigate } from '@/lib/client/use-navigate';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { write } from '@/lib/client/write';
import { AgentChoice, agentParam } from './agent-choice';
import { GiveDialog, type Choices } from './give-dialog';

/** Of a long task, the start is enough to suggest an agent. */
const SUGGESTING_LENGTH = 500;

interface Props {
  task: string;
  onTask(text: string): void;
  /** The one that is chosen at first. */
  project?: string;
  /** In place of the suggested one. */
  agent?: string;
  onClose(): void;
}

/** Gives a sentence to an agent, then opens the job. */
export default function GiveTask({ task, onTask, project: first, agent: given, onClose }: Props) {
  const navigate = useNavigate();
  const known = useView('ambient', { limit: 1 }).data?.projects ?? [];
  const [picked, pick] = useState(first);
  const [chosen, choose] = useState(given);
  const withRepository = known.filter(({ hasRepository }) => hasRepository);
  const obvious = withRepository.length === 1 ? withRepository[0]?.name : undefined;
  const project = (picked ?? obvious) || undefined;
  const names = [...known.map(({ name }) => name), ...(first ? [first] : [])];
  const asked = {
    task: task.trim().slice(0, SUGGESTING_LENGTH).toWellFormed(),
    project,
    agent: agentParam(chosen),
  };
  const job = useView('new-job', asked, { keepPrevious: true }).data;

  async function give(choices: Choices) {
    const agent = (chosen ?? job?.suggested) || undefined;
    const result = await write({ action: { type: 'run.start', task, project, agent, ...choices } });
    if (!result.ok) return result.message;
    onTask('');
    closeDialogs();
    navigate(runHref(String(result.run)));
  }

  return (
    <GiveDialog project={project} ready={!!job && !!task.trim()} onGive={give} onClose={onClose}>
      <TextareaField
        label={t('give.task')}
        autoFocus
        required
        className="field-sizing-content max-h-64 min-h-16"
        value={task}
        onFocus={({ target }) => target.setSelectionRange(task.length, task.length)}
        onChange={onTask}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
        }}
      />
      <SelectField
        label={t('workflows.project')}
        value={project}
        onChange={pick}
        none={t('workflows.no-project')}
        options={names}
      />
      <AgentChoice job={job} chosen={chosen} onChoose={choose} />
    </GiveDialog>
  );
}
