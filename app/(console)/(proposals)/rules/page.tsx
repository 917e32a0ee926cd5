import { t } from '@/lib/client/words';

export const metadata = { title: t('rules.title') };
export { RulesPanel as default } from '@/components/rules/rules-panel';
