import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/client/words';
import type { useCheck } from './use-check';

interface Props {
  title: string;
  about: string;
  on: boolean;
  /** The flags and variables that have fixed some of it. */
  fixedBy?: string | false;
  check: ReturnType<typeof useCheck>;
  canSave: boolean;
  saveLabel?: string;
  onSave(): void;
  onTurnOff?: (() => void) | false;
  children: ReactNode;
}

export function SettingForm(props: Props) {
  const {
    title,
    about,
    on,
    fixedBy,
    check,
    canSave,
    saveLabel = t('settings.save'),
    onSave,
    onTurnOff,
  } = props;
  return (
    <Section
      title={title}
      actions={
        <Badge tone={on ? 'ok' : 'neutral'}>{on ? t('settings.on') : t('settings.off')}</Badge>
      }
    >
      <Form className="grid grid-cols-1 gap-3" onSubmit={onSave}>
        <p className="text-xs text-muted">{about}</p>
        {fixedBy && <Notice>{t('settings.fixed-by-flag-hint', { fixedBy })}</Notice>}
        {props.children}
        <div className="flex flex-wrap gap-2">
          <Button type="submit" variant="primary" disabled={!canSave}>
            {saveLabel}
          </Button>
          {check.button}
          {onTurnOff && <Button onClick={onTurnOff}>{t('settings.turn-off')}</Button>}
          {check.outcome}
        </div>
      </Form>
    </Section>
  );
}
