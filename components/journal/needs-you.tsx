import { Unblocking } from '@/components/claims/unblocking';
import { AppLink } from '@/components/ui/app-link';
import { Section } from '@/components/ui/section';
import { useView } from '@/lib/client/use-view';

export function NeedsYou() {
  const notifications = useView('notifications').data?.notifications ?? [];
  return (
    <Section title="Needs you" flush>
      <Unblocking />

      <ul className="divide-y">
        {notifications
          .filter(({ awaits }) => awaits)
          .map(({ id, link, text }) => (
            <li key={id} className="px-4 py-2">
              <AppLink href={link}>{text}</AppLink>
            </li>
          ))}
      </ul>
    </Section>
  );
}
