import { TrendingDown, Undo2 } from 'lucide-react';
import { TextLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { changeHref, proposalHref, runHref, trialHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { Bact } from '@/lib/contract/views/learning';
import { TrialBadges } from '../trial/verdict';
import { ChangeEvidence } from './change-evidence';
import { UndoButton } from './undo-button';

type Props = { entry: Bact['entries'][number]; showsEvidence: boolean };

export function CycleRow({ entry, showsEvidence }: Props) {
  const { proposal, run, change, undone, harm, evidence } = entry;
  return (
    <li className="flex items-start gap-x-4 gap-y-2 px-4 py-3 max-sm:flex-col">
      <div className="grid min-w-0 flex-1 gap-1 text-sm wrap-anywhere">
        <p className="font-medium">{entry.pattern}</p>
        <ChangeEvidence entry={entry} isShown={showsEvidence} />
        <p className="flex flex-wrap gap-x-3 gap-y-1 text-xs text-muted [&_a]:font-medium">
          <span className="font-mono">{entry.applied_to}</span>
          <span>{entry.day}</span>
          {proposal && <TextLink href={proposalHref(proposal)}>{t('learning.proposal')}</TextLink>}
          {proposal && evidence.trial && (
            <TextLink href={trialHref(proposal)}>{t('trial-page.trial')}</TextLink>
          )}
          {change && <TextLink href={changeHref(change)}>{t('learning.diff')}</TextLink>}
          {run && <TextLink href={runHref(run)}>{t('bact.that-run')}</TextLink>}
        </p>
      </div>
      <div className="flex flex-wrap items-center gap-2">
        {entry.rule && <Badge>{t('bact.rule')}</Badge>}
        {evidence.trial && <TrialBadges trial={evidence.trial} />}
        {harm && (
          <Badge tone="danger" icon={TrendingDown}>
            {t('bact.looks-harmful')}
          </Badge>
        )}
        {undone && <Badge icon={Undo2}>{t('learning.undone')}</Badge>}
        {change && !undone && <UndoButton change={change} />}
      </div>
    </li>
  );
}
