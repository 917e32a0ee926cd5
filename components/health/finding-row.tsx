import { ArrowRight, HardDrive, Wrench } from 'lucide-react';
import { ButtonLink } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { CommandLine } from '@/components/ui/command-line';
import { RelativeTime } from '@/components/ui/relative-time';
import { CreateFileButton } from '@/components/write/create-file-button';
import { reviewWrite } from '@/components/write/review-write';
import { WriteButton } from '@/components/write/write-button';
import { agentHref, manifestHref, releaseHref, runHref, workflowHref } from '@/lib/client/hrefs';
import { openFile } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import type { Finding } from '@/lib/contract/views/health';
import { AcceptButton, RestoreButton } from './accept-buttons';

type Place = NonNullable<Finding['place']>;

const panelsOf: Record<Exclude<Place['kind'], 'file'>, [string, (id: string) => string]> = {
  agent: [t('health.open-the-agent'), agentHref],
  session: [t('health.open-the-manifest'), manifestHref],
  workflow: [t('health.open-the-workflow'), workflowHref],
  run: [t('health.open-the-run'), runHref],
  release: [t('health.release-the-claim'), releaseHref],
  gates: [t('health.open-feature-gates'), () => '/gates'],
  state: [t('health.open-brain-state'), () => '/state'],
};

function PlaceLink({ kind, id }: Place) {
  const look = { variant: kind === 'release' ? 'secondary' : 'ghost', size: 'sm' } as const;
  const arrow = <ArrowRight aria-hidden className="size-3.5" />;
  if (kind === 'file')
    return (
      <Button {...look} onClick={() => openFile(id)}>
        {t('health.open-the-file')} {arrow}
      </Button>
    );
  const [label, href] = panelsOf[kind];
  return (
    <ButtonLink {...look} href={href(id)}>
      {label} {arrow}
    </ButtonLink>
  );
}

function OnDisk({ text, copy }: NonNullable<Finding['onDisk']>) {
  return (
    <div className="grid w-full grid-cols-[auto_minmax(0,1fr)] gap-x-2 gap-y-1.5 pb-1 text-xs">
      <HardDrive
        role="img"
        aria-label={t('health.on-disk')}
        className="mt-px size-3.5 text-muted"
      />
      <p className="wrap-anywhere text-muted">{text}</p>
      {copy && (
        <div className="col-start-2">
          <CommandLine command={copy} label={t('health.copy')} />
        </div>
      )}
    </div>
  );
}

function Reason({ reason, at, worse }: NonNullable<Finding['acceptance']>) {
  return (
    <p className="mt-0.5 text-xs text-muted">
      <span className={worse ? 'text-warn' : undefined}>
        {worse
          ? t('health.worse-than-accepted', { reason })
          : t('health.accepted-because', { reason })}
      </span>
      {' · '}
      <RelativeTime time={at} />
    </p>
  );
}

export function FindingRow({ finding, canAccept }: { finding: Finding; canAccept: boolean }) {
  const { id, code, message, path, line, place, fix, create, onDisk, forOwner, acceptance } =
    finding;
  const isAccepted = acceptance?.worse === false;
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2">
      <div className="min-w-0 flex-1 basis-72 wrap-anywhere">
        {path && (
          <p className="font-mono text-xs text-muted">{[path, line].filter(Boolean).join(':')}</p>
        )}
        <p className="text-sm">{message}</p>
        {forOwner && <p className="text-xs text-muted">{t('health.mend-owner-only')}</p>}
        {acceptance && <Reason {...acceptance} />}
      </div>
      <div className="flex flex-wrap items-center gap-1">
        {create && <CreateFileButton path={create} />}
        {fix && (
          <WriteButton
            size="sm"
            icon={Wrench}
            onClick={() => reviewWrite({ title: fix.label, request: { action: fix.action } })}
          >
            {fix.label}
          </WriteButton>
        )}
        {place && <PlaceLink {...place} />}
        {canAccept && id && isAccepted && <RestoreButton code={code} id={id} />}
        {canAccept && id && !isAccepted && <AcceptButton code={code} id={id} about={message} />}
      </div>
      {onDisk && !isAccepted && <OnDisk {...onDisk} />}
    </li>
  );
}
