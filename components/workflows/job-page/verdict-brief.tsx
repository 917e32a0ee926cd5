import { LookBadge } from '@/components/ui/badge';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';
import { verdictOfRun, warningLook } from './verdict';

/** The findings as badges, where there is no room for what they rest on. */
export function VerdictBrief({ run }: { run: RunView }) {
  const { look, witness } = verdictOfRun(run);
  const warnings = useView('changes/{id}', { id: run.id }).data?.warnings ?? [];
  const looks = [look, ...(witness ? [witness] : []), ...warnings.map(warningLook)];
  return (
    <p role="group" aria-label={t('job-page.evidence')} className="flex flex-wrap gap-1.5">
      {looks.map((each) => (
        <LookBadge key={each.label} look={each} />
      ))}
    </p>
  );
}
