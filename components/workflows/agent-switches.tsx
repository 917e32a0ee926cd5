import { ListSection } from '@/components/ui/list-section';
import { Switch } from '@/components/ui/switch';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';
import type { Ambient } from '@/lib/contract/views/workflows';

export function AgentSwitches({
  agents,
  canSwitch,
  title = t('workflows.built-in-agents'),
}: Pick<Ambient, 'agents' | 'canSwitch'> & { title?: string }) {
  if (agents.length === 0) return null;
  return (
    <ListSection title={title} actions={!canSwitch && t('workflows.set-by-owner')}>
      {agents.map(({ id, description, on }) => (
        <li key={id} className="flex items-center gap-3 px-4 py-2.5 text-xs">
          <div className="min-w-0 flex-1">
            <p className="font-mono font-medium">{id}</p>
            <p className="mt-0.5 text-muted">{description}</p>
          </div>
          <AmbientSwitch kind="agent" id={id} label={id} on={on} allowed={canSwitch} />
        </li>
      ))}
    </ListSection>
  );
}

interface Props {
  kind: 'agent' | 'schedule';
  id: string;
  label: string;
  on: boolean;
  allowed: boolean;
}

export function AmbientSwitch({ kind, id, label, on, allowed }: Props) {
  const { send, disabled } = useAction();
  return (
    <Switch
      aria-label={label}
      checked={on}
      disabled={disabled || !allowed}
      onCheckedChange={(next) => send({ type: 'ambient.switch', kind, id, on: next })}
    />
  );
}
