import { t } from '@/lib/client/words';
import type { ShownPermission } from '@/lib/contract/worker';
import { Notice } from './notice';

type Props = Pick<ShownPermission, 'tool' | 'detail'> & { notShown?: string | null };

/** What a session or a run asks to do. It has no scroll bar of its own, which could hide its end. */
export function PermissionDetail({ tool, detail, notShown }: Props) {
  return (
    <>
      {detail && (
        <pre
          role="group"
          aria-label={t('workflows.what-would-do', { tool })}
          className="rounded-md border bg-canvas p-3 font-mono text-xs leading-relaxed wrap-anywhere whitespace-pre-wrap"
        >
          {detail}
        </pre>
      )}
      {notShown && <Notice tone="warn">{notShown}</Notice>}
    </>
  );
}
