import { Dialog } from '@/components/ui/dialog';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { ProjectSetup } from './project-setup';

export default function RulesDialog({ project, onClose }: { project: string; onClose(): void }) {
  const { data, error } = useView('new-job', { project });
  return (
    <Dialog title={t('rules.open-named', { project })} onClose={onClose}>
      {(data ?? error) && <ProjectSetup project={data?.project ?? project} onConfirmed={onClose} />}
    </Dialog>
  );
}
