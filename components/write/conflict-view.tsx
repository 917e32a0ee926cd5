import { useMemo } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { diffTexts } from '@/lib/base/merge/diff';
import { mergeTexts } from '@/lib/base/merge/merge';
import { DiffView } from './diff-view';

interface Props {
  path: string;
  base: string;
  mine: string;
  /** Null when the file is gone. */
  theirs: string | null;
  onResolve(text: string): void;
}

export default function ConflictView({ path, base, mine, theirs, onResolve }: Props) {
  const { merged, sides } = useMemo(
    () => ({
      merged: theirs === null ? undefined : mergeTexts(base, mine, theirs),
      sides: [
        { title: 'Your draft', diff: diffTexts(path, base, mine) },
        { title: 'On disk', diff: diffTexts(path, base, theirs) },
      ],
    }),
    [path, base, mine, theirs],
  );
  return (
    <div className="@container grid grid-cols-1 gap-3">
      <Notice tone="warn" title="This file changed while you were editing it">
        {merged === undefined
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
        {merged !== undefined && (
          <Button variant="primary" onClick={() => onResolve(merged)}>
            Merge both
          </Button>
        )}
      </div>
    </div>
  );
}
