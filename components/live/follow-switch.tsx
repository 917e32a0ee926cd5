import { useId, type ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Code } from '@/components/ui/code';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { Switch } from '@/components/ui/switch';
import { useAction } from '@/components/write/use-action';
import { useView } from '@/lib/client/use-view';

interface ChoiceProps {
  label: string;
  checked: boolean;
  disabled: boolean;
  onCheckedChange(checked: boolean): void;
  children: ReactNode;
}

function Choice({ label, children, ...control }: ChoiceProps) {
  const id = useId();
  return (
    <div className="flex items-start gap-2.5">
      <Switch id={id} aria-describedby={`${id}-hint`} className="mt-0.5" {...control} />
      <div className="min-w-0">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        <p id={`${id}-hint`} className="text-xs wrap-anywhere text-muted">
          {children}
        </p>
      </div>
    </div>
  );
}

/** What Cosmos may do with Claude Code's sessions. Both are off until the owner turns them on. */
export function FollowSwitch() {
  const { data } = useView('settings');
  const { send, disabled } = useAction();
  if (!data?.canSet) return null;
  const { follow, answerPermissions, diagnostics } = data;
  return (
    <Card className="grid grid-cols-1 gap-3 p-3 md:grid-cols-2">
      <Choice
        label="Follow Claude Code’s sessions"
        checked={follow.on}
        disabled={disabled || follow.byFlag}
        onCheckedChange={(on) => send({ type: 'settings.set', follow: on })}
      >
        Reads the transcripts in <Code>{follow.folder}</Code>, and never writes there.
        {follow.byFlag && ' Set by --transcripts.'}
      </Choice>
      <Choice
        label="Answer permissions from Cosmos"
        checked={answerPermissions}
        disabled={disabled}
        onCheckedChange={(on) => send({ type: 'settings.set', answerPermissions: on })}
      >
        Once Claude Code is connected, you can allow or deny here and in Telegram. The terminal
        still asks, and silence never allows.
      </Choice>
      {diagnostics.length > 0 && (
        <DiagnosticsList diagnostics={diagnostics} className="md:col-span-2" />
      )}
    </Card>
  );
}
