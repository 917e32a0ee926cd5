import { structuredPatch } from 'diff';
import { useMemo } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Diff } from '@/lib/contract/write';
import { DiffView } from './diff-view';
import { mergeTexts } from './merge-texts';

interface Props {
  path: string;
  base: string;
  mine: string;
  /** Null when the file is gone. */
  theirs: string | null;
  onResolve(text: string): void;
}

function diffOf(path: string, before: string, after: string | null): Diff {
  const lines = structuredPatch(path, path, before, after ?? '').hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  const count = (sign: string) => lines.filter((line) => line[0] === sign).length;
  const kind = after === null ? 'deleted' : 'changed';
  return { path, kind, patch: lines.join('\n'), added: count('+'), removed: count('-') };
}

export default function ConflictView({ path, base, mine, theirs, onResolve }: Props) {
  const { merged, sides } = useMemo(
    () => ({
      merged: theirs === null ? null : mergeTexts(base, mine, theirs),
      sides: [
        { title: 'Your draft', diff: diffOf(path, base, mine) },
        { title: 'On disk', diff: diffOf(path, base, theirs) },
      ],
    }),
    [path, base, mine, theirs],
  );
  return (
    <div className="@container grid grid-cols-1 gap-3">
      <Notice tone="warn" title="This file changed while you were editing it">
        {merged === null
          ? 'The two versions change the same lines, so choose one to go on from.'
          : 'The two versions change different lines, so they can be merged.'}{' '}
        Nothing is written until you save.
      </Notice>
      <div className="grid grid-cols-1 items-start gap-3 @2xl:grid-cols-2">
        {sides.map(({ title, diff }) => (
          <section key={title} aria-label={title}>
            <h3 className="mb-1.5 text-xs font-medium">{title}</h3>
            <DiffView diff={diff} />
          </section>
        ))}
      </div>
      <div className="sticky -bottom-4 flex flex-wrap justify-end gap-2 bg-surface py-2">
        <Button onClick={() => onResolve(theirs ?? '')}>Take theirs</Button>
        <Button onClick={() => onResolve(mine)}>Keep mine</Button>
        {merged !== null && (
          <Button variant="primary" onClick={() => onResolve(merged)}>
            Merge both
          </Button>
        )}
      </div>
    </div>
  );
}
