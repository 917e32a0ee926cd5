import { Sprout } from 'lucide-react';
import { TextLink } from '@/components/ui/app-link';
import { Card } from '@/components/ui/card';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';
import { rich, t } from '@/lib/client/words';

const stages = [
  [t('learning.the-brain-notices'), t('learning.cycle-step-propose')],
  [t('learning.you-decide'), t('learning.cycle-step-approve')],
  [t('bact.step-evidence-title'), t('bact.step-evidence')],
];

export function NoCycles() {
  return (
    <Card>
      <EmptyState
        icon={Sprout}
        title={t('learning.nothing-learned-yet')}
        action={
          <TextLink href="/proposals" className="font-medium">
            {t('learning.review-the-proposals')}
          </TextLink>
        }
      >
        {rich('learning.bact-hint', { code: <Code /> })}
      </EmptyState>
      <ol className="grid border-t text-sm max-md:divide-y md:grid-cols-3 md:divide-x">
        {stages.map(([title, text], index) => (
          <li key={title} className="p-4">
            <p className="font-medium">
              <span className="mr-2 text-muted tabular-nums">{index + 1}</span>
              {title}
            </p>
            <p className="mt-1 text-muted">{text}</p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
