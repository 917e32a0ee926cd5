import { Code } from '@/components/ui/code';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { ChainEditor } from './chain-editor';
import { ItemList } from './item-list';
import { RuleEditor } from './rule-editor';
import { describeChain, describeRule } from './wording';

export default function OversightEditor() {
  return (
    <ViewBoundary view={useView('oversight')} label="the approval rules">
      {({ policy, escalation, diagnostics }) => (
        <div className="grid grid-cols-1 gap-4">
          <DiagnosticsList diagnostics={diagnostics} />
          <ItemList
            title="Approval rules"
            noun="rule"
            empty="None yet. A deploy waits for a person even with no rule."
            file={policy}
            items={policy.rules}
            nameOf={({ id, patterns }) => id ?? (patterns.join(', ') || 'Unnamed')}
            describe={(rule) => (
              <>
                <Code>{rule.patterns.join(', ')}</Code> {describeRule(rule)}
              </>
            )}
            actionFor={(target, rule) => ({ type: 'oversight.rule', ...target, rule })}
            editor={(props) => (
              <RuleEditor {...props} chains={escalation.chains.flatMap(({ id }) => id ?? [])} />
            )}
          />
          <ItemList
            title="Escalation chains"
            noun="chain"
            empty="None yet. A chain says who is asked next when nobody answers in time."
            file={escalation}
            items={escalation.chains}
            nameOf={({ id }) => id ?? 'Unnamed'}
            describe={describeChain}
            actionFor={(target, chain) => ({ type: 'oversight.chain', ...target, chain })}
            editor={(props) => <ChainEditor {...props} />}
          />
        </div>
      )}
    </ViewBoundary>
  );
}
