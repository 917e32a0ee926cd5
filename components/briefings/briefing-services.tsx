import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { InSettings } from '@/components/ui/in-settings';
import { Badge } from '@/components/ui/badge';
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
      <p className="flex items-center justify-between text-[0.8125rem] font-medium">
        {name}
        {locked ? (
          <Badge icon={Lock}>Locked</Badge>
        ) : (
          <Badge tone={on ? 'ok' : 'neutral'}>{on ? 'On' : 'Off'}</Badge>
        )}
      </p>
      <p className="mt-0.5 text-xs leading-relaxed text-muted">{locked ?? children}</p>
    </li>
  );
}

export function BriefingServices({ ollama, telegram }: Pick<Briefings, 'ollama' | 'telegram'>) {
  return (
    <ul aria-label="Services" className="grid gap-3 border-t pt-3">
      <Service name="Ollama" on={ollama}>
        A local model adds a summary to each briefing.{' '}
        {!ollama && (
          <>
            Turn it on in <InSettings />.
          </>
        )}
      </Service>
      <Service name="Telegram" on={telegram.configured} locked={telegram.locked}>
        The owner’s notifications and briefings go to one chat, which can approve and reject.{' '}
        {!telegram.configured && (
          <>
            Turn it on in <InSettings />.
          </>
        )}
      </Service>
    </ul>
  );
}
