import { Button } from '@/components/ui/button';
import { formatChange } from '@/components/ui/figures';
import { ProgressBar } from '@/components/ui/progress-bar';
import { t } from '@/lib/client/words';
import type { MeasuredFile } from '@/lib/contract/views/sessions';
import { describeEdit, type Layers, type Step } from './draft';
import type { Editing } from './entry-row';

/** The draft's next step for this finding. Undefined once the draft has acted on it. */
function nextStep({ path, add, remove }: MeasuredFile, layers: Layers): Step | undefined {
  if (add) {
    const entries = Object.values(layers).flat();
    const isIn = entries.some((entry) => entry.path.split('#')[0] === path);
    return isIn ? undefined : { edit: { op: 'add', layer: 'L1', path }, ...add };
  }
  const left = remove.find((each) => layers[each.layer]?.some((entry) => entry.path === each.path));
  return left && { edit: { op: 'remove', ...left } };
}

function notesOf({ add, readIn, bootIn, editedIn, ofProject }: MeasuredFile): string[] {
  return [
    add && t('sessions.change-in-tokens', { tokens: formatChange(add.piece.tokens) }),
    readIn > 0 &&
      (add || bootIn < readIn) &&
      (bootIn > 0 ? t('sessions.at-boot-in', { bootIn }) : t('sessions.never-at-boot')),
    add && editedIn > 0 && t('sessions.edited-in', { editedIn }),
    add && ofProject && t('sessions.project-only'),
    add?.notInTier && t('sessions.not-in-tier-inline'),
  ].filter((note) => typeof note === 'string');
}

type Props = Editing & { file: MeasuredFile; sessions: number };

export function MeasuredRow({ file, sessions, layers, editable, onStep }: Props) {
  const step = nextStep(file, layers);
  const isFinding = file.add !== null || file.remove.length > 0;
  return (
    <li className="flex min-h-8 items-center gap-3 py-0.5 text-xs">
      <div className="min-w-0 flex-1">
        <p className="font-mono wrap-anywhere">{file.path}</p>
        <p className="text-muted">{notesOf(file).join(' · ')}</p>
      </div>
      {editable && isFinding && !step && (
        <span className="text-accent">{t('sessions.in-the-draft')}</span>
      )}
      {editable && step && (
        <Button
          size="sm"
          aria-label={t('sessions.draft', { edit: describeEdit(step.edit) })}
          onClick={() => onStep(step)}
        >
          {file.add ? t('sessions.add') : t('sessions.remove')}
        </Button>
      )}
      <ProgressBar
        percent={(100 * file.readIn) / sessions}
        className="h-1.5 w-10 shrink-0 max-sm:hidden"
      />
      <span className="min-w-14 text-right whitespace-nowrap tabular-nums">
        {t('sessions.read-in', { readIn: file.readIn, sessions })}
      </span>
    </li>
  );
}
