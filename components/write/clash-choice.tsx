import clsx from 'clsx';
import { SegmentedControl } from '@/components/ui/segmented-control';
import type { Choice, Clash } from '@/lib/base/merge/clashes';
import { t } from '@/lib/client/words';

const options = [
  { value: 'mine', label: t('write.keep-mine') },
  { value: 'theirs', label: t('write.take-theirs') },
  { value: 'both', label: t('write.keep-both') },
] as const;

const sides = [
  { side: 'mine', title: t('write.mine') },
  { side: 'theirs', title: t('write.theirs-on-disk') },
] as const;

interface Props {
  label: string;
  clash: Clash;
  /** The nearest text above the clash, which says where it is. */
  above: string | undefined;
  choice: Choice | undefined;
  onChoose(choice: Choice): void;
}

export function ClashChoice({ label, clash, above, choice, onChoose }: Props) {
  return (
    <section aria-label={label} className="overflow-hidden rounded-md border text-xs">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 border-b py-1.5 pr-1.5 pl-3">
        <h3 className="font-medium">{label}</h3>
        <p className="min-w-24 flex-1 truncate text-muted">
          {above ? `${t('write.below')} ` : t('write.at-the-top')}
          <span className="font-mono">{above}</span>
        </p>
        <SegmentedControl<Choice | 'open'>
          label={t('write.settle', { label })}
          value={choice ?? 'open'}
          options={options}
          onChange={(value) => value !== 'open' && onChoose(value)}
        />
      </div>
      <div className="grid grid-cols-1 @xl:grid-cols-2 @xl:divide-x">
        {sides.map(({ side, title }) => {
          const kept = choice === side || choice === 'both';
          return (
            <div key={side} className={clsx('min-w-0 px-3 py-2', kept && 'bg-ok/12')}>
              <p className="mb-1 text-muted">{title}</p>
              {clash[side].length === 0 && (
                <p className="italic">{t('write.deleted-lines-hint')}</p>
              )}
              <pre
                className={clsx(
                  'font-mono leading-5 wrap-anywhere whitespace-pre-wrap',
                  choice && !kept && 'text-muted line-through',
                )}
              >
                {clash[side].join('\n')}
              </pre>
            </div>
          );
        })}
      </div>
    </section>
  );
}
