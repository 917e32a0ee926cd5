import { Code } from '@/components/ui/code';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { ChainEditor } from './chain-editor';
import { ItemList } from './item-list';
import { RuleEditor } from './rule-editor';
import { describeChain, describeRule } from './wording';

export default function OversightEditor() {
  return (
    <ViewBoundary view={useView('oversight')} label={t('oversight.the-approval-rules')}>
      {({ policy, escalation, diagnostics }) => (
        <div className="grid grid-cols-1 gap-4">
          <DiagnosticsList diagnostics={diagnostics} />
          <ItemList
            title={t('oversight.approval-rules')}
            labels={{
              create: t('oversight.new-rule'),
              add: t('oversight.add-the-rule'),
              change: t('oversight.change-the-rule'),
              remove: t('oversight.remove-the-rule'),
            }}
            empty={t('oversight.no-rules')}
            file={policy}
            items={policy.rules}
            nameOf={({ id, patterns }) => id ?? (patterns.join(', ') || t('oversight.unnamed'))}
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
            title={t('oversight.escalation-chains')}
            labels={{
              create: t('oversight.new-chain'),
              add: t('oversight.add-the-chain'),
              change: t('oversight.change-the-chain'),
              remove: t('oversight.remove-the-chain'),
            }}
            empty={t('oversight.no-chains')}
            file={escalation}
            items={escalation.chains}
            nameOf={({ id }) => id ?? t('oversight.unnamed')}
            describe={describeChain}
            actionFor={(target, chain) => ({ type: 'oversight.chain', ...target, chain })}
            editor={(props) => <ChainEditor {...props} />}
          />
        </div>
      )}
    </ViewBoundary>
  );
}
