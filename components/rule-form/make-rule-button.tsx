import { Gavel } from 'lucide-react';
import { createContext, useContext } from 'react';
import type { ButtonProps } from '@/components/ui/button';
import { DialogButton } from '@/components/ui/dialog-button';
import { lazyDialog } from '@/components/ui/lazy';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';

const RuleDialog = lazyDialog(() => import('./rule-dialog'));

/** The project of the session or the job on the page, for which a rule is offered first. */
export const RuleProject = createContext<string | null | undefined>(undefined);

interface Props extends ButtonProps {
  /** The person's words, which the rule starts as. */
  text?: string;
  agent?: string;
}

export function MakeRuleButton({ text = '', agent, children, ...button }: Props) {
  const project = useContext(RuleProject) ?? undefined;
  const overview = useView('overview').data;
  if (!overview || overview.readOnly || overview.stock) return null;
  return (
    <DialogButton
      size="sm"
      variant="ghost"
      icon={Gavel}
      dialog={(close) => <RuleDialog start={{ text, project, agent }} onClose={close} />}
      {...button}
    >
      {button.size !== 'icon' && (children ?? t('rules.make-this-a-rule'))}
    </DialogButton>
  );
}
