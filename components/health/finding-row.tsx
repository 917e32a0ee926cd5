import { ArrowRight, Wrench } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Button, buttonClass } from '@/components/ui/button';
import { reviewWrite } from '@/components/write/review-write';
import { setQueryParams } from '@/lib/client/location';
import { useCanWrite } from '@/lib/client/write';
import type { Finding } from '@/lib/contract/views/health';

type Place = NonNullable<Finding['place']>;

const panelsOf: Record<Exclude<Place['kind'], 'file'>, [string, (id: string) => string]> = {
  agent: ['Open the agent', (id) => `/?agent=${id}`],
  session: ['Open the manifest', (id) => `/sessions?session=${id}`],
  workflow: ['Open the workflow', (id) => `/ambient?workflow=${id}`],
  gates: ['Open Feature Gates', () => '/gates'],
  state: ['Open Brain State', () => '/state'],
};

const openFile = (file: string) => setQueryParams({ file }, { push: true });

function PlaceLink({ kind, id }: Place) {
  const className = buttonClass({ variant: 'ghost', size: 'sm' });
  const arrow = <ArrowRight aria-hidden className="size-3.5" />;
  if (kind === 'file') {
    return (
      <button type="button" className={className} onClick={() => openFile(id)}>
        Open the file {arrow}
      </button>
    );
  }
  const [label, href] = panelsOf[kind];
  return (
    <AppLink href={href(encodeURIComponent(id))} className={className}>
      {label} {arrow}
    </AppLink>
  );
}

export function FindingRow({ finding: { message, path, line, place, fix } }: { finding: Finding }) {
  const canWrite = useCanWrite();
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2">
      <div className="min-w-0 flex-1 basis-72 wrap-anywhere">
        {path && (
          <p className="font-mono text-xs text-muted">{[path, line].filter(Boolean).join(':')}</p>
        )}
        <p className="text-[0.8125rem]">{message}</p>
      </div>
      <div className="flex flex-wrap items-center gap-1">
        {fix && (
          <Button
            size="sm"
            icon={Wrench}
            disabled={!canWrite}
            onClick={() => reviewWrite({ title: fix.label, request: { action: fix.action } })}
          >
            {fix.label}
          </Button>
        )}
        {place && <PlaceLink {...place} />}
      </div>
    </li>
  );
}
