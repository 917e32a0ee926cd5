import { Sprout } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Card } from '@/components/ui/card';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';

const stages = [
  ['The brain notices', 'Something keeps going wrong, so an agent proposes a change.'],
  ['You decide', 'Approve it, as it is or modified. That is one learned cycle.'],
  [
    'The next run tells',
    'It is compared with the run before. If it did no better, undo in a click.',
  ],
];

export function NoCycles() {
  return (
    <Card>
      <EmptyState
        icon={Sprout}
        title="Nothing learned yet"
        action={
          <AppLink href="/proposals" className="font-medium text-accent hover:underline">
            Review the proposals
          </AppLink>
        }
      >
        BACT is what your brain has learned with you. It is kept in <Code>progression/bact/</Code>,
        one file for each person, and Cosmos shows yours to nobody else.
      </EmptyState>
      <ol className="grid border-t text-[0.8125rem] max-md:divide-y md:grid-cols-3 md:divide-x">
        {stages.map(([title, text], index) => (
          <li key={title} className="p-4">
            <p className="font-medium">
              <span className="mr-2 text-muted tabular-nums">{index + 1}</span>
              {title}
            </p>
            <p className="mt-1 text-muted">{text}</p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
