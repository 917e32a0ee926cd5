import clsx from 'clsx';
import { Check, ChevronDown, ChevronRight, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { formatCount } from '@/components/ui/figures';
import { t } from '@/lib/client/words';
import type { Library } from '@/lib/contract/views/sessions';
import { AgentFileStanding } from './agent-file-standing';
import { DragHandle } from './drag-handle';
import type { Editing } from './entry-row';
import { stepFor, type Cargo } from './use-drag';

/** `target` is the layer that the plus buttons add to. */
type Adding = Editing & { target: string };
type RowProps = Adding & { cargo: Cargo; toggle?: ReactNode; children: ReactNode };

function Row({ cargo, toggle, children, target, layers, drag, editable, onStep }: RowProps) {
  const present = layers[target]?.some(({ path }) => path === cargo.path);
  return (
    <div className="flex items-center px-2 hover:bg-raised/50">
      <DragHandle cargo={cargo} drag={drag} disabled={!editable}>
        {children}
      </DragHandle>
      <span className="px-2 text-xs text-muted tabular-nums">
        {formatCount(cargo.piece?.tokens ?? 0)}
      </span>
      {toggle || <span className="w-8 shrink-0" />}
      <Button
        icon={present ? Check : Plus}
        disabled={present || !editable}
        aria-label={
          present
            ? t('sessions.is-in', { path: cargo.path, target })
            : t('sessions.add-path-to', { path: cargo.path, target })
        }
        onClick={() => onStep(stepFor(cargo, { layer: target }))}
      />
    </div>
  );
}

export function LibraryFile({ file, ...adding }: Adding & { file: Library['files'][number] }) {
  const [open, setOpen] = useState(false);
  const { path, piece, summary, notInTier, sections } = file;
  const toggle = sections.length > 0 && (
    <Button
      icon={open ? ChevronDown : ChevronRight}
      aria-label={t('sessions.sections-of', { path })}
      aria-expanded={open}
      onClick={() => setOpen(!open)}
    />
  );
  return (
    <li>
      <Row cargo={{ path, piece, summary, notInTier }} toggle={toggle} {...adding}>
        <span className="truncate font-mono">{path}</span>
        <AgentFileStanding path={path} />
        {file.sizeOnly && <Badge>{t('sessions.kernel')}</Badge>}
        {notInTier && <Badge tone="warn">{t('sessions.not-in-tier')}</Badge>}
      </Row>
      {open && (
        <ul className="ml-3.5 border-l">
          {sections.map(({ anchor, title, level, piece: part }) => (
            <li key={part.start}>
              <Row cargo={{ path: `${path}#${anchor}`, piece: part, notInTier }} {...adding}>
                <span className={clsx('truncate', level > 2 && 'pl-3')}>{title}</span>
              </Row>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
