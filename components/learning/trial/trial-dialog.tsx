import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { ActionButton } from '@/components/write/write-button';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { TrialPlan } from './trial-plan';
import { TrialResult } from './trial-result';
import { isUnderWay } from './verdict';

interface Props {
  proposal: string;
  title: string;
  onClose(): void;
}

export default function TrialDialog({ proposal, title, onClose }: Props) {
  const [repeats, setRepeats] = useState(1);
  const [isAgain, setAgain] = useState(false);
  const view = useView('trials/{id}', { id: proposal, repeats }, { keepPrevious: true });
  const { plan, trial } = view.data ?? {};
  const isPlanning = !!plan && (!trial || isAgain);
  const footer = isPlanning ? undefined : trial && isUnderWay(trial) ? (
    <ActionButton variant="danger" action={{ type: 'trial.cancel', proposal }}>
      {t('trial-page.cancel')}
    </ActionButton>
  ) : (
    plan && <Button onClick={() => setAgain(true)}>{t('trial-page.try-again')}</Button>
  );
  return (
    <Dialog
      size={isPlanning ? 'md' : 'lg'}
      title={trial && !isPlanning ? t('trial-page.trial') : t('trial-page.try-it-first')}
      description={title}
      footer={footer}
      onClose={onClose}
    >
      <ViewBoundary view={view} label={t('trial-page.the-trial')}>
        {() =>
          isPlanning ? (
            <TrialPlan
              proposal={proposal}
              plan={plan}
              repeats={repeats}
              onRepeats={setRepeats}
              onStarted={() => setAgain(false)}
            />
          ) : trial ? (
            <TrialResult proposal={proposal} trial={trial} />
          ) : (
            <p className="text-sm text-muted">{t('trial-page.decided')}</p>
          )
        }
      </ViewBoundary>
    </Dialog>
  );
}
