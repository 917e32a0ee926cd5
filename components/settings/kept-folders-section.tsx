import { AppLink } from '@/components/ui/app-link';
import { Section } from '@/components/ui/section';
import { formatBytes, KeptFolder } from '@/components/workflows/kept-folder';
import { runHref } from '@/lib/client/hrefs';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';

export function KeptFoldersSection() {
  const { data } = useView('kept-folders');
  if (!data) return null;
  const { folders, bytes } = data;
  return (
    <Section title={t('folders.settings-title')} flush>
      <p className="p-4 text-sm text-muted">
        {t('folders.space-taken', { count: folders.length, size: formatBytes(bytes) })}
      </p>
      {folders.map((kept) => (
        <div key={kept.folder} className="grid grid-cols-1 gap-2 border-t p-4">
          {kept.run && (
            <AppLink
              href={runHref(kept.run)}
              className="text-sm font-medium wrap-anywhere text-accent"
            >
              {kept.run}
            </AppLink>
          )}
          <KeptFolder kept={kept} />
        </div>
      ))}
    </Section>
  );
}
