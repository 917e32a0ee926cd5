import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { InSettings } from '@/components/ui/in-settings';
import { Badge } from '@/components/ui/badge';
import { rich, t } from '@/lib/client/words';
import type { Briefings } from '@/lib/contract/views/briefings';

function Service(props: {
  name: string;
  on: boolean;
  locked?: string | null;
  children: ReactNode;
}) {
  const { name, on, locked, children } = props;
  return (
    <li>
      <p className="flex items-center justify-between text-sm font-medium">
        {name}
        {locked ? (
          <Badge icon={Lock}>{t('briefings.locked')}</Badge>
        ) : (
          <Badge tone={on ? 'ok' : 'neutral'}>{on ? t('briefings.on') : t('briefings.off')}</Badge>
        )}
      </p>
      <p className="mt-0.5 text-xs leading-relaxed text-muted">{locked ?? children}</p>
    </li>
  );
}

export function BriefingServices({ ollama, telegram }: Pick<Briefings, 'ollama' | 'telegram'>) {
  return (
    <ul aria-label={t('briefings.services')} className="grid gap-3 border-t pt-3">
      <Service name="Ollama" on={ollama}>
        {t('briefings.summary-on')}{' '}
        {!ollama && rich('briefings.turn', { settings: <InSettings /> })}
      </Service>
      <Service name="Telegram" on={telegram.configured} locked={telegram.locked}>
        {t('briefings.telegram-on')}{' '}
        {!telegram.configured && rich('briefings.turn', { settings: <InSettings /> })}
      </Service>
    </ul>
  );
}
