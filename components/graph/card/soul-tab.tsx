import { Badge } from '@/components/ui/badge';
import { Code } from '@/components/ui/code';
import { Form } from '@/components/ui/form';
import { TextareaField } from '@/components/ui/input';
import { Markdown } from '@/components/ui/markdown';
import type { Tone } from '@/components/ui/tone';
import { reviewWrite } from '@/components/write/review-write';
import { WriteButton } from '@/components/write/write-button';
import { useDraft } from '@/lib/client/drafts';
import { rich, t } from '@/lib/client/words';
import type { SoulView } from '@/lib/contract/views/learning';

const tones: Record<string, Tone> = {
  RÉSONANCE: 'ok',
  TENSION: 'warn',
  DÉPLACEMENT: 'info',
  'GARDE-FOU ACTIVÉ': 'danger',
};

const headingClass = 'text-xs font-medium text-muted';

interface SoulTabProps {
  agent: string;
  soul: SoulView | undefined;
  mayStart: boolean;
}

export function SoulTab({ agent, soul, mayStart }: SoulTabProps) {
  return (
    <div className="grid gap-5 text-sm wrap-anywhere">
      {mayStart && !soul?.path ? <StartSoulForm agent={agent} /> : soul && <Core soul={soul} />}
      {soul && <Journal soul={soul} />}
    </div>
  );
}

function Core({ soul: { core, path } }: { soul: SoulView }) {
  return (
    <section className="grid gap-2">
      <h3 className={headingClass}>{t('graph.immutable-core')}</h3>
      {core ? (
        <>
          <Markdown className="min-w-0 rounded-lg border bg-raised/50 p-3">{core}</Markdown>
          <p className="font-mono text-xs text-muted">{path}</p>
        </>
      ) : (
        <p className="text-muted">
          {rich('graph.no-immutable-core', {
            file: <>{path ? <Code>{path}</Code> : t('graph.the-soul-file')}</>,
            code: <Code />,
          })}
        </p>
      )}
    </section>
  );
}

function Journal({ soul }: { soul: SoulView }) {
  return (
    <section className="grid gap-2">
      <h3 className={headingClass}>{t('graph.journal')}</h3>
      <p className="text-xs text-muted">
        {soul.entries.length === 0 && `${t('graph.no-entry-yet')} `}
        {rich('graph.soul-journal-hint', { code: <Code />, journal: soul.journal })}
      </p>
      <ol aria-label={t('graph.journal')} className="divide-y">
        {soul.entries.map(({ kind, date, context, description, impact }, index) => (
          <li key={index} className="grid gap-1.5 py-3">
            <p className="flex items-center justify-between gap-2">
              <Badge tone={tones[kind]}>{kind}</Badge>
              <span className="text-xs text-muted tabular-nums">{date}</span>
            </p>
            {context && <p className="font-medium">{context}</p>}
            <Markdown className="min-w-0">{description}</Markdown>
            {impact && (
              <p className="border-l-2 pl-2.5 text-muted">{t('graph.impact', { impact })}</p>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}

function StartSoulForm({ agent }: { agent: string }) {
  const [core = '', setCore] = useDraft<string>(`soul:${agent}`);

  async function start() {
    const result = await reviewWrite({
      title: t('graph.start-soul', { agent }),
      confirmLabel: t('graph.start-the-soul'),
      request: { action: { type: 'soul.start', agent, core } },
    });
    if (result?.ok) setCore(undefined);
  }

  return (
    <Form aria-label={t('graph.start-a-soul')} onSubmit={start} className="grid gap-3">
      <p className="text-muted">{t('graph.no-soul', { agent })}</p>
      <TextareaField
        label={t('graph.immutable-core')}
        hint={t('graph.immutable-core-hint')}
        rows={6}
        maxLength={5000}
        placeholder={t('graph.immutable-core-placeholder')}
        value={core}
        onChange={(typed) => setCore(typed || undefined)}
      />
      <WriteButton
        type="submit"
        variant="primary"
        className="justify-self-end"
        disabled={!core.trim()}
      >
        {t('ui.review')}
      </WriteButton>
    </Form>
  );
}
