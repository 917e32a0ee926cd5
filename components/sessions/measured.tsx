import type { ReactNode } from 'react';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { formatCount } from '@/components/ui/figures';
import { Section } from '@/components/ui/section';
import { useShowAll } from '@/components/ui/use-show-all';
import { rich, t } from '@/lib/client/words';
import type {
  Measured,
  MeasuredBoot,
  MeasuredFile,
  SessionView,
} from '@/lib/contract/views/sessions';
import type { Editing } from './entry-row';
import { MeasuredRow } from './measured-row';

const FEW_SESSIONS = 3;
const ROWS_SHOWN = 6;
const LINK = 'font-medium text-accent hover:underline';

/** What sessions of this type really read, beside what the manifest says they should. */
export function MeasuredFootprint({ session, ...editing }: Editing & { session: SessionView }) {
  const { id, measured } = session;
  if (!measured) return null;
  const { sessions, files, indexing } = measured;
  if (sessions === 0) {
    return (
      <Section title={t('sessions.as-measured')}>
        <p className="text-sm text-muted">
          <NothingMeasured id={id} measured={measured} />
        </p>
      </Section>
    );
  }

  const listed = files.filter((file) => file.listed);
  const rows = { sessions, ...editing };
  return (
    <Section
      flush
      title={t('sessions.as-measured')}
      actions={
        <>
          {measured.examples && <Badge>{t('sessions.examples')}</Badge>}
          {indexing && `${t('sessions.still-reading-transcripts')} ·`}
          <AppLink href={`/live?type=${encodeURIComponent(id)}`} className={LINK}>
            {t('sessions.count-sessions', { sessions })}
          </AppLink>
        </>
      }
    >
      <BootFigures session={session} measured={measured} />
      <FileGroup
        title={t('sessions.read-but-not-listed')}
        files={files.filter(({ add }) => add)}
        {...rows}
      />
      <FileGroup
        title={t('sessions.listed')}
        files={listed.toSorted((a, b) => b.remove.length - a.remove.length)}
        {...rows}
      />
      <p className="px-4 py-2.5 text-xs text-muted">{caveatsOf(measured).join(' ')}</p>
    </Section>
  );
}

function NothingMeasured({ id, measured }: { id: string; measured: Measured }) {
  if (measured.indexing) return t('sessions.reading-the-transcripts');
  if (measured.following) return t('sessions.no-measured-sessions', { id });
  return rich('sessions.follow-hint', {
    link: <AppLink href="/live?tab=past" className={LINK} />,
  });
}

function caveatsOf({ sessions, sinceEdit, readers }: Measured): string[] {
  const older = sessions - sinceEdit;
  const started =
    older === sessions
      ? t('sessions.measured-all-outdated', { sessions })
      : t('sessions.measured-some-outdated', { older });
  return [
    t('sessions.measured-sample-size', { sessions, few: sessions < FEW_SESSIONS }),
    ...(older > 0 ? [started] : []),
    ...(readers < sessions
      ? [t('sessions.measured-no-reads', { sessions: sessions - readers })]
      : []),
    t('sessions.measured-caveat'),
  ];
}

function growthOf({ sessions, least, most }: MeasuredBoot): string {
  return t('sessions.measured-growth-hint', { sessions, varies: least < most, least, most });
}

function BootFigures({
  session,
  measured: { boot, bootBefore },
}: {
  session: SessionView;
  measured: Measured;
}) {
  return (
    <dl className="grid auto-cols-fr gap-4 border-b px-4 py-3 sm:grid-flow-col">
      <Figure name={t('sessions.measured-boot')} tokens={boot?.tokens}>
        {boot
          ? growthOf(boot)
          : bootBefore
            ? t('sessions.no-boot-since-edit')
            : t('sessions.no-measured-boot')}
      </Figure>
      {bootBefore && (
        <Figure name={t('sessions.boot-before-edit')} tokens={bootBefore.tokens}>
          {growthOf(bootBefore)}
        </Figure>
      )}
      <Figure name={t('sessions.estimate')} tokens={session.total.tokens}>
        {session.project
          ? t('sessions.estimate-for-project', { project: session.project })
          : t('sessions.estimate-without-project')}
      </Figure>
    </dl>
  );
}

function Figure({
  name,
  tokens,
  children,
}: {
  name: string;
  tokens?: number;
  children: ReactNode;
}) {
  return (
    <div className="text-xs text-muted">
      <dt>{name}</dt>
      <dd className="my-0.5">
        <span className="text-lg font-semibold tracking-tight text-ink tabular-nums">
          {tokens === undefined ? t('sessions.unknown') : formatCount(tokens)}
        </span>
        {tokens !== undefined && ` ${t('sessions.tokens')}`}
      </dd>
      <dd>{children}</dd>
    </div>
  );
}

type GroupProps = Editing & { title: string; files: MeasuredFile[]; sessions: number };

function FileGroup({ title, files, ...row }: GroupProps) {
  const { shown, toggle } = useShowAll(files, ROWS_SHOWN);
  if (files.length === 0) return null;
  return (
    <div className="border-b px-4 py-2.5">
      <div className="mb-1 flex justify-between text-xs text-muted">
        <h3 className="font-medium">{title}</h3>
        {t('sessions.read-by-column')}
      </div>
      <ul aria-label={title}>
        {shown.map((file) => (
          <MeasuredRow key={file.path} file={file} {...row} />
        ))}
      </ul>
      {toggle}
    </div>
  );
}
