import { FolderOpen, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { CommandLine } from '@/components/ui/command-line';
import { FormDialog } from '@/components/ui/form-dialog';
import { useAction } from '@/components/write/use-action';
import { language, t } from '@/lib/client/words';
import type { KeptFolder as Kept } from '@/lib/contract/work';

const kinds = {
  file: '',
  secret: t('branch.left-out-secret'),
  link: t('folders.held-link'),
  repository: t('branch.left-out-repository'),
  submodule: t('branch.left-out-submodule'),
};

export function formatBytes(bytes: number): string {
  const [size, unit] =
    bytes >= 1e9 ? [1e9, 'gigabyte'] : bytes >= 1e6 ? [1e6, 'megabyte'] : [1e3, 'kilobyte'];
  const format = new Intl.NumberFormat(language, { style: 'unit', unit, maximumFractionDigits: 1 });
  return format.format(Math.ceil((bytes / size) * 10) / 10);
}

function Holds({ kept: { holds, count } }: { kept: Kept }) {
  if (count === 0) return null;
  return (
    <ul
      aria-label={t('folders.holds-label')}
      tabIndex={0}
      className="max-h-48 overflow-y-auto text-xs leading-5 wrap-anywhere"
    >
      {holds.map(({ path, kind }) => (
        <li key={path}>
          <span className="font-mono">{path}</span>{' '}
          <span className="text-muted">{kinds[kind]}</span>
        </li>
      ))}
      {count > holds.length && (
        <li className="text-muted">{t('folders.holds-more', { count: count - holds.length })}</li>
      )}
    </ul>
  );
}

/** A folder with work that is on no branch: what it holds, and the ways to open or discard it. */
export function KeptFolder({ kept }: { kept: Kept }) {
  const { folder, count, bytes, revision, discarding } = kept;
  const { send, disabled } = useAction();
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);
  async function discard() {
    if ((await send({ type: 'folder.discard', folder, revision })).ok) close();
  }
  return (
    <div className="grid grid-cols-1 gap-3 text-sm">
      <p>{t('folders.why-kept', { count, size: formatBytes(bytes) })}</p>
      <Holds kept={kept} />
      <CommandLine command={folder} label={t('folders.copy-path')} />
      <div className="flex flex-wrap gap-2">
        <Button
          icon={FolderOpen}
          disabled={disabled || discarding}
          onClick={() => send({ type: 'folder.open', folder })}
        >
          {t('folders.open')}
        </Button>
        <Button icon={Trash2} disabled={disabled || discarding} onClick={() => setAsking(true)}>
          {discarding ? t('folders.discarding') : t('folders.discard')}
        </Button>
      </div>
      {isAsking && (
        <FormDialog
          title={t('folders.discard-title')}
          description={folder}
          onClose={close}
          variant="danger"
          submitLabel={t('folders.discard-confirm')}
          cancelLabel={t('folders.discard-cancel')}
          disabled={disabled}
          onSubmit={discard}
        >
          <p className="-mb-2 text-sm">{t('folders.discard-warning', { count })}</p>
          <Holds kept={kept} />
        </FormDialog>
      )}
    </div>
  );
}
