import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import { t } from '@/lib/client/words';

interface Props {
  commands: string[];
  /** The one that is being typed. */
  another: string;
  disabled: boolean;
  onType(text: string): void;
  onAdd(): void;
  onTakeBack(command: string): void;
}

export function AllowedCommands({ commands, another, disabled, onType, onAdd, onTakeBack }: Props) {
  const canAdd = !disabled && another.trim() !== '';
  return (
    <fieldset className="grid min-w-0 grid-cols-1 gap-1.5">
      <legend className="mb-1.5 text-xs font-medium">{t('rules.allow')}</legend>
      <ul className="divide-y rounded-md border empty:hidden">
        {commands.map((command) => (
          <li key={command} className="flex items-center gap-2 py-0.5 pr-0.5 pl-2.5">
            <code className="min-w-0 flex-1 font-mono text-sm wrap-anywhere whitespace-pre-wrap">
              {command}
            </code>
            <Button
              size="sm"
              variant="ghost"
              aria-label={t('rules.take-back-named', { command })}
              disabled={disabled}
              onClick={() => onTakeBack(command)}
            >
              {t('rules.take-back')}
            </Button>
          </li>
        ))}
      </ul>
      <div className="flex gap-2">
        <Input
          aria-label={t('rules.allow-new')}
          placeholder={t('rules.allow-new')}
          autoCapitalize="off"
          spellCheck={false}
          className="min-w-0 flex-1"
          value={another}
          onChange={onType}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            // It would confirm the whole form.
            event.preventDefault();
            if (canAdd) onAdd();
          }}
        />
        <Button disabled={!canAdd} onClick={onAdd}>
          {t('rules.allow-add')}
        </Button>
      </div>
      <p className="text-xs text-muted">{t('rules.allow-hint')}</p>
    </fieldset>
  );
}
