import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { TextLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { lazyPart } from '@/components/ui/lazy';
import { Loading } from '@/components/ui/view-boundary';
import { inboxRow } from '@/components/wall/rows';
import { t } from '@/lib/client/words';
import type { InboxItem } from '@/lib/contract/views/inbox';
import { ROW, RowWords } from './now-row';

const RunCard = lazyPart(() => import('./cards/run-card'));
const ProposalCard = lazyPart(() => import('./cards/proposal-card'));

/** Each is the card of the item's own page. Its code loads when the row unfolds. */
const cards: Partial<Record<InboxItem['kind'], typeof RunCard>> = {
  question: RunCard,
  landing: RunCard,
  proposal: ProposalCard,
  proposal_expiring: ProposalCard,
  pattern: ProposalCard,
  session_question: lazyPart(() => import('./cards/session-card')),
  schedule: lazyPart(() => import('./cards/schedule-card')),
};

export const hasCard = ({ kind }: InboxItem) => kind in cards;

interface Props {
  item: InboxItem;
  isOpen: boolean;
  /** It has left the inbox, and stays only to show what came of it. */
  isDecided: boolean;
  onToggle(): void;
  /** Buttons that need no card. */
  children: ReactNode;
}

export function DecisionRow({ item, isOpen, isDecided, onToggle, children }: Props) {
  const Card = cards[item.kind];
  const decided = { icon: CircleCheck, tone: 'ok', label: t('inbox.decided'), detail: '' } as const;
  const asks = Card === ProposalCard ? 'proposal' : (item.asks ?? item.kind);
  return (
    <li>
      <div className="flex flex-wrap items-center justify-end">
        <button
          type="button"
          aria-expanded={isOpen}
          className={`${ROW} cursor-pointer`}
          onClick={onToggle}
        >
          <RowWords row={{ ...inboxRow(item), ...(isDecided && decided) }} isWhole={isOpen} />
          <span className={`${buttonClass({ size: 'sm' })} mt-1.5 self-start`}>
            {isOpen ? t('inbox.fold') : t('inbox.unfold', { asks })}
          </span>
        </button>
        <div className="py-2 pr-4 empty:hidden">{!isDecided && children}</div>
      </div>
      {isOpen && Card && (
        <div className="border-t bg-canvas">
          <Card fallback={<Loading label={t('journal.what-needs-you')} />} {...item} />
          <p className="border-t px-4 py-2 text-xs">
            <TextLink href={item.link} prefetch={false}>
              {t('inbox.open-page')}
            </TextLink>
          </p>
        </div>
      )}
    </li>
  );
}
