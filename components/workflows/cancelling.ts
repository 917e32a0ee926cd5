import { t } from '@/lib/client/words';

/** What the review of a cancellation says, wherever it is asked for. */
export const CANCELLING = {
  confirmLabel: t('workflows.cancel-run'),
  dismissLabel: t('workflows.keep-the-run'),
  warning: t('workflows.cancel-warning'),
};
