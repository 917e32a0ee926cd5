import clsx from 'clsx';
import { ChevronRight, ChevronUp, Eye, FlaskConical, OctagonX, ShieldCheck } from 'lucide-react';
import { t } from '@/lib/client/words';
import { StepBox, type DiagramStep } from './step-box';

const GAP = '1.25rem';

function gatesOf({ gate, external, review }: DiagramStep) {
  return [
    (gate === 'human' || external) && {
      icon: ShieldCheck,
      text: external ? t('workflows.approval-first-external') : t('workflows.approval-first'),
    },
    gate === '0-failures' && { icon: FlaskConical, text: t('workflows.no-failing-test') },
    review && { icon: Eye, text: t('workflows.reviewed-after') },
    gate === 'never' && { icon: OctagonX, text: t('workflows.stops-after') },
  ].filter((each) => each !== false);
}

/** One jump for each pair of steps, the shortest first so that long ones pass beneath. */
function jumpsOf(steps: DiagramStep[]) {
  return steps
    .flatMap(({ onVerdict }, from) =>
      [...new Set(Object.values(onVerdict))].map((target) => ({
        from,
        to: steps.findIndex(({ id }) => id === target),
        target,
        verdicts: Object.keys(onVerdict).filter((verdict) => onVerdict[verdict] === target),
      })),
    )
    .map((jump) => (jump.to < 0 ? { ...jump, to: jump.from } : jump))
    .sort((a, b) => Math.abs(a.to - a.from) - Math.abs(b.to - b.from));
}

export function ChainDiagram({ steps }: { steps: DiagramStep[] }) {
  const columns = {
    gridTemplateColumns: `repeat(${steps.length}, minmax(8.875rem, 16rem))`,
    columnGap: GAP,
  };
  const jumps = jumpsOf(steps);
  return (
    <div
      role="group"
      aria-label={t('workflows.diagram')}
      tabIndex={0}
      className="relative overflow-x-auto pb-1"
    >
      <ol className="grid" style={columns}>
        {steps.map((step, position) => (
          <li key={step.index} className="row-span-2 grid grid-cols-1 grid-rows-subgrid">
            <div className="self-end text-[0.75rem] text-muted">
              {gatesOf(step).map(({ icon: Icon, text }) => (
                <p key={text} className="mb-1 flex items-center gap-1">
                  <Icon aria-hidden className="size-3 shrink-0" />
                  {text}
                </p>
              ))}
            </div>
            <div className="relative">
              {position > 0 && (
                <span
                  aria-hidden
                  style={{ width: GAP }}
                  className="absolute top-1/2 right-full h-px bg-muted"
                >
                  <ChevronRight className="absolute -top-[5.5px] -right-1 size-3 text-muted" />
                </span>
              )}
              <StepBox step={step} numbered />
            </div>
          </li>
        ))}
      </ol>
      {jumps.length > 0 && (
        <ul
          aria-label={t('workflows.verdicts')}
          className="grid auto-rows-[1.375rem] pb-2"
          style={columns}
        >
          {jumps.map(({ from, to, target, verdicts }, depth) => {
            const span = Math.abs(to - from) + 1;
            const column = `(100% - ${span - 1} * ${GAP}) / ${span}`;
            const inset = span === 1 ? 0.15 : Math.max(0.2, 0.65 - depth * 0.1);
            return (
              <li
                key={`${from}:${target}`}
                className="relative rounded-b-lg border border-t-0 border-dashed border-accent/70 text-accent"
                style={{
                  gridColumn: `${Math.min(from, to) + 1} / span ${span}`,
                  gridRow: `1 / span ${depth + 1}`,
                  marginInline: `calc(${column} * ${inset})`,
                }}
              >
                <ChevronUp
                  aria-hidden
                  className={clsx(
                    'absolute -top-1 size-3',
                    to > from ? '-right-[6.5px]' : '-left-[6.5px]',
                  )}
                />
                <span className="absolute -bottom-2 left-1/2 z-1 max-w-full -translate-x-1/2 truncate bg-surface px-1.5 font-mono text-[0.75rem]">
                  <span className="sr-only">
                    {t('workflows.from-step', { id: steps[from]?.id })}{' '}
                  </span>
                  {verdicts.join(', ')} → {target}
                </span>
              </li>
            );
          })}
        </ul>
      )}
    </div>
  );
}
