import { useState } from 'react';
import { Pager } from '@/components/ui/pager';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { FindingRow } from './finding-row';

export function FindingList({ code, pageSize }: { code: string; pageSize: number }) {
  const [offset, setOffset] = useState(0);
  const view = useView('health', { code, offset, limit: pageSize }, { keepPrevious: true });
  return (
    <ViewBoundary view={view} label="these findings">
      {({ findings, page }) => (
        <>
          <ul className="divide-y border-t">
            {findings.map((finding, index) => (
              <FindingRow key={index} finding={finding} />
            ))}
          </ul>
          <Pager page={page} onOffset={setOffset} labels={['Previous', 'Next']} />
        </>
      )}
    </ViewBoundary>
  );
}
