'use client';

import { Lock } from 'lucide-react';
import { Card } from '@/components/ui/card';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { Page } from '@/components/ui/page';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useOffset } from '@/lib/client/use-offset';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { Jobs } from './jobs';
import { Notes } from './notes';
import { Settings } from './settings';

const PAGE_SIZE = 10;

const exampleValues: Record<string, string> = {
  '--ollama': 'http://127.0.0.1:11434',
  '--transcripts': '~/.claude/projects',
};

export function DistillationPanel() {
  const q = useQueryParam('q')[0] ?? '';
  const [offset] = useOffset();
  const view = useView('distillation', { q, offset, limit: PAGE_SIZE }, { keepPrevious: true });
  return (
    <Page
      title="Distillation"
      description="A local model turns your Claude Code transcripts into searchable notes."
    >
      <ViewBoundary view={view} label="distillation">
        {(distillation) =>
          distillation.locked ? (
            <Card>
              <EmptyState icon={Lock} title="Distillation is locked">
                {distillation.locked}
              </EmptyState>
            </Card>
          ) : (
            <>
              {distillation.missing.length > 0 && <MissingFlags flags={distillation.missing} />}
              <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[22rem_minmax(0,1fr)]">
                <div className="grid grid-cols-1 gap-4">
                  <Settings distillation={distillation} />
                  <Jobs distillation={distillation} />
                </div>
                <Notes distillation={distillation} query={q} />
              </div>
            </>
          )
        }
      </ViewBoundary>
    </Page>
  );
}

function MissingFlags({ flags }: { flags: string[] }) {
  return (
    <Notice title={`Distillation needs ${flags.join(' and ')}`}>
      Cosmos contacts no model and reads no folder outside the brain unless you ask. Following
      sessions, in Live, names the transcripts. Or start it again with, for example:
      <span className="mt-1 flex flex-wrap gap-1">
        {flags.map((flag) => (
          <Code key={flag}>{`${flag} ${exampleValues[flag]}`}</Code>
        ))}
      </span>
    </Notice>
  );
}
