import { useMemo, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { regionsOfConflict, resolveClashes, type Choice } from '@/lib/base/merge/clashes';
import { diffTexts } from '@/lib/base/merge/diff';
import type { MergeRegion } from '@/lib/base/merge/merge';
import { t } from '@/lib/client/words';
import { ClashChoice } from './clash-choice';
import { DiffView } from './diff-view';

interface Props {
  path: string;
  base: string;
  mine: string;
  theirs: string;
  /** The editor's own buttons, shown before "Merge both". */
  actions?: ReactNode;
  onResolve(text: string): void;
}

/** A clash's key leaves out my lines, so that its choice outlasts more typing but not a new version on disk. */
function clashesIn(regions: MergeRegion[]) {
  let above: string | undefined;
  const clashes = regions.flatMap((region) => {
    if (region.kind === 'clash') return [{ clash: region, above }];
    above = region.lines.findLast((line) => line.trim()) ?? above;
    return [];
  });
  return clashes.map((each, index) => ({
    ...each,
    key: JSON.stringify([index, each.clash.base, each.clash.theirs]),
  }));
}

/** Goes below the editor, which stays open: what is typed meanwhile joins the merge. */
export default function ConflictView({ path, base, mine, theirs, actions, onResolve }: Props) {
  const regions = useMemo(() => regionsOfConflict(base, mine, theirs), [base, mine, theirs]);
  const sides = useMemo(
    () => [
      { title: t('write.your-draft'), diff: diffTexts(path, base, mine) },
      { title: t('write.on-disk'), diff: diffTexts(path, base, theirs) },
    ],
    [path, base, mine, theirs],
  );
  const [choices, setChoices] = useState<Record<string, Choice>>({});
  const clashes = clashesIn(regions);
  const open = clashes.filter(({ key }) => !choices[key]);

  function merge() {
    const chosen = new Map(clashes.map(({ clash, key }) => [clash, choices[key]]));
    onResolve(resolveClashes(regions, (clash) => chosen.get(clash) ?? 'both'));
  }

  return (
    <>
      <div className="@container grid grid-cols-1 gap-3">
        <Notice tone="warn" title={t('write.changed-meanwhile-title')}>
          {clashes.length === 0
            ? t('write.mergeable-hint')
            : t('write.clash-count', { count: clashes.length })}{' '}
          {t('write.unsaved-hint')}
        </Notice>
        {clashes.map(({ key, ...clash }, index) => (
          <ClashChoice
            key={key}
            {...clash}
            label={t('write.clash', { index: index + 1 })}
            choice={choices[key]}
            onChoose={(choice) => setChoices({ ...choices, [key]: choice })}
          />
        ))}
        <div className="grid grid-cols-1 items-start gap-3 @2xl:grid-cols-2">
          {sides.map(({ title, diff }) => (
            <section key={title} aria-label={title}>
              <h3 className="mb-1.5 text-xs font-medium">{title}</h3>
              <DiffView diff={diff} />
            </section>
          ))}
        </div>
      </div>
      <div className="sticky bottom-0 flex flex-wrap items-center justify-end gap-2 rounded-lg border border-warn/50 bg-surface px-3 py-2 shadow-xl">
        <p role="status" className="mr-auto text-xs text-warn">
          {t('write.changed-on-disk')}
          {open.length > 0 && t('write.conflict-count', { count: open.length })}
        </p>
        {actions}
        <Button variant="primary" disabled={open.length > 0} onClick={merge}>
          {t('write.merge-both')}
        </Button>
      </div>
    </>
  );
}
