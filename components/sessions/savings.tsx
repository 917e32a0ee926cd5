import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { formatChange } from '@/components/ui/figures';
import { Section } from '@/components/ui/section';
import type { SessionView } from '@/lib/contract/views/sessions';
import { applyDraft, describeEdit, type Outcome, type Step } from './draft';

function stepOf({ layer, path, with: other, piece }: SessionView['savings'][number]): Step {
  if (other === null) return { edit: { op: 'remove', layer, path } };
  return { edit: { op: 'replace', layer, path, with: other }, piece };
}

interface Props {
  session: SessionView;
  outcome: Outcome;
  editable: boolean;
  onStep(step: Step): void;
}

/** Each gain is weighed again on top of the draft, which may have taken it already. */
export function Savings({ session, outcome, editable, onStep }: Props) {
  const savings = session.savings.flatMap((saving) => {
    const step = stepOf(saving);
    const { total, skipped } = applyDraft(session, [...outcome.applied, step]);
    const change = total.tokens - outcome.total.tokens;
    const spent = skipped.length > 0 || (saving.tokens > 0 && change >= 0);
    return spent ? [] : [{ step, change, text: saving.text }];
  });
  if (savings.length === 0) return null;
  return (
    <Section flush title="Savings" count={savings.length}>
      <ul className="divide-y">
        {savings.map(({ step, change, text }, index) => (
          <li key={index} className="flex items-center gap-3 px-4 py-2 text-[0.8125rem]">
            <span className="min-w-0 flex-1 wrap-anywhere">{text}</span>
            {change < 0 && <Badge tone="ok">{formatChange(change)} tokens</Badge>}
            {editable && (
              <Button
                size="sm"
                aria-label={`Apply: ${describeEdit(step.edit)}`}
                onClick={() => onStep(step)}
              >
                Apply
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
