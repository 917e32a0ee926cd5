import { SegmentedControl } from '@/components/ui/segmented-control';
import { language, t } from '@/lib/client/words';
import { LANGUAGE_COOKIE } from '@/lib/contract/language';

const YEAR_SECONDS = 365 * 86_400;

export const languages = (process.env.COSMOS_LANGUAGES ?? language).split(',');

/** The server picks the pages by this cookie, so the page is loaded again. */
export function chooseLanguage(chosen: string) {
  document.cookie = `${LANGUAGE_COOKIE}=${chosen}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  window.location.reload();
}

export function LanguageSwitch({ className }: { className?: string }) {
  return (
    <SegmentedControl
      label={t('language.label')}
      value={language}
      onChange={chooseLanguage}
      options={languages.map((value) => ({ value, label: value.toUpperCase() }))}
      className={className}
    />
  );
}
