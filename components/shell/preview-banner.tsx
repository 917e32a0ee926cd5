import { Eye } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/select';
import { Term } from '@/components/ui/term';
import { setPreview, usePreviewQuery } from '@/lib/client/preview';
import { rich, t } from '@/lib/client/words';
import { PREVIEW_NAME } from '@/lib/contract/connection';
import type { Overview } from '@/lib/contract/views/overview';
import { Banner } from './banner';

/** Follows the URL, not the server, so that there is a way out even when a preview is refused. */
export function PreviewBanner({ overview }: { overview?: Overview }) {
  const preview = usePreviewQuery();
  // Changing tier reconnects; the select must outlive that to keep the keyboard's focus.
  const [tiers, setTiers] = useState<string[]>([]);
  if (overview && overview.tiers !== tiers) setTiers(overview.tiers);
  // A fork that opens the URL of a preview just gets its own view.
  if (!preview || (overview && overview.principal !== `fork:${PREVIEW_NAME}`)) return null;

  const tier = overview?.tier ?? new URLSearchParams(preview).get('tier') ?? '';
  return (
    <Banner
      label={t('shell.fork-preview')}
      tone="accent"
      icon={Eye}
      actions={
        <>
          {tiers.length > 0 && (
            <Select
              aria-label={t('shell.preview-tier')}
              className="max-w-32"
              value={tier}
              onChange={(tier) => setPreview({ tier })}
              options={tiers}
            >
              {!tier && (
                <option value="" disabled>
                  {t('shell.tier')}
                </option>
              )}
            </Select>
          )}
          <Button onClick={() => setPreview(null)}>{t('shell.exit-preview')}</Button>
        </>
      }
    >
      {rich('shell.viewing-as-fork', { term: <Term name="fork" /> })}
      <span className="hidden text-muted md:inline">. {t('shell.fork-view-hint')}</span>
    </Banner>
  );
}
