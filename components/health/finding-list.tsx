import { useState } from 'react';
import { Pager, PREVIOUS_NEXT } from '@/components/ui/pager';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Health } from '@/lib/contract/views/health';
import { AcceptButton, RestoreButton } from './accept-buttons';
import { FindingRow } from './finding-row';

interface Props {
  group: Health['groups'][number];
  pageSize: number;
  /** Lists the group's accepted findings in place of its open ones. */
  accepted?: boolean;
}

export function FindingList({ group: { code, title, count }, pageSize, accepted }: Props) {
  const [wanted, setOffset] = useState(0);
  // Mending the last finding of the last page leaves that page with nothing.
  const offset = Math.min(wanted, Math.floor((count - 1) / pageSize) * pageSize);
  const view = useView(
    'health',
    { code, offset, limit: pageSize, accepted: accepted ? 1 : undefined },
    { keepPrevious: true },
  );
  return (
    <ViewBoundary view={view} label={t('health.these-findings')}>
      {({ findings, page, canAccept }) => (
        <>
          <ul className="divide-y border-t">
            {findings.map((finding, index) => (
              <FindingRow key={finding.id ?? index} finding={finding} canAccept={canAccept} />
            ))}
          </ul>
          <Pager page={page} onOffset={setOffset} labels={PREVIOUS_NEXT} />
          {canAccept && count > 1 && (
            <div className="flex justify-end border-t px-4 py-1.5">
              {accepted ? (
                <RestoreButton code={code} />
              ) : (
                <AcceptButton code={code} about={title} />
              )}
            </div>
          )}
        </>
      )}
    </ViewBoundary>
  );
}
