import { useState, type ReactNode } from 'react';
import { AppLink } from '@/components/ui/app-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { countOf, formatCount } from '@/components/ui/figures';
import { Section } from '@/components/ui/section';
import type { Measured, MeasuredFile, SessionView } from '@/lib/contract/views/sessions';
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
      <Section title="As measured">
        <p className="text-[0.8125rem] text-muted">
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
      title="As measured"
      actions={
        <>
          {measured.examples && <Badge>Examples</Badge>}
          {indexing && 'Still reading transcripts ·'}
          <AppLink href={`/live?type=${encodeURIComponent(id)}`} className={LINK}>
            {countOf(sessions, 'session')}
          </AppLink>
        </>
      }
    >
      <BootFigures session={session} measured={measured} />
      <FileGroup title="Read, but not listed" files={files.filter(({ add }) => add)} {...rows} />
      <FileGroup
        title="Listed"
        files={listed.toSorted((a, b) => b.remove.length - a.remove.length)}
        {...rows}
      />
      <p className="px-4 py-2.5 text-xs text-muted">{caveatsOf(measured).join(' ')}</p>
    </Section>
  );
}

function NothingMeasured({ id, measured }: { id: string; measured: Measured }) {
  if (measured.indexing) return 'Reading the transcripts…';
  if (measured.following)
    return `No ${id} session has been seen yet. Start one in Claude Code with “brain boot mode ${id}”, and what it reads shows here.`;
  return (
    <>
      The meter is an estimate. To see what sessions really read,{' '}
      <AppLink href="/live" className={LINK}>
        follow Claude Code’s sessions
      </AppLink>
      .
    </>
  );
}

function caveatsOf({ sessions, sinceEdit, readers }: Measured): string[] {
  const older = sessions - sinceEdit;
  const who = older === sessions ? (sessions === 1 ? 'It' : 'All of them') : `${older} of them`;
  return [
    `This rests on ${countOf(sessions, 'session')}${sessions < FEW_SESSIONS ? ', too few to show a habit' : ''}.`,
    ...(older > 0 ? [`${who} started before the manifest last changed.`] : []),
    ...(readers < sessions ? [`${sessions - readers} read no listed file at boot.`] : []),
    'Reading a file is not using it, and what CLAUDE.md imports or brain_boot delivers does not count as a read.',
  ];
}

function BootFigures({
  session,
  measured: { boot },
}: {
  session: SessionView;
  measured: Measured;
}) {
  const range =
    boot &&
    boot.least < boot.most &&
    `, from ${formatCount(boot.least)} to ${formatCount(boot.most)}`;
  return (
    <dl className="grid grid-cols-2 gap-4 border-b px-4 py-3">
      <Figure name="Measured boot" tokens={boot?.tokens}>
        {boot
          ? `How much the context grew: ${boot.sessions === 1 ? 'one boot' : `the median of ${formatCount(boot.sessions)} boots`}${range || ''}`
          : 'No boot was found in these sessions'}
      </Figure>
      <Figure name="Estimate" tokens={session.total.tokens}>
        The saved manifest’s files alone,{' '}
        {session.project ? `for ${session.project}` : 'with no project'}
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
          {tokens === undefined ? 'Unknown' : formatCount(tokens)}
        </span>
        {tokens !== undefined && ' tokens'}
      </dd>
      <dd>{children}</dd>
    </div>
  );
}

type GroupProps = Editing & { title: string; files: MeasuredFile[]; sessions: number };

function FileGroup({ title, files, ...row }: GroupProps) {
  const [showAll, setShowAll] = useState(false);
  if (files.length === 0) return null;
  return (
    <div className="border-b px-4 py-2.5">
      <div className="mb-1 flex justify-between text-xs text-muted">
        <h3 className="font-medium">{title}</h3>
        Sessions that read it
      </div>
      <ul aria-label={title}>
        {(showAll ? files : files.slice(0, ROWS_SHOWN)).map((file) => (
          <MeasuredRow key={file.path} file={file} {...row} />
        ))}
      </ul>
      {files.length > ROWS_SHOWN && (
        <Button size="sm" variant="ghost" className="-ml-2" onClick={() => setShowAll(!showAll)}>
          {showAll ? 'Show fewer' : `Show all ${files.length}`}
        </Button>
      )}
    </div>
  );
}
