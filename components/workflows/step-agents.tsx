import { StandingBadge, useStandings } from '@/components/ui/standing-badge';
import type { PlannedStep, StepView } from '@/lib/contract/views/workflows';

/** Who holds the step, or else who may. */
export function agentsOf(step: PlannedStep | StepView): string[] {
  return 'agent' in step && step.agent ? [step.agent] : step.agents;
}

/** The step's agents that are drafts or retired. Each is named when the step has several. */
export function StepStandings({ step }: { step: PlannedStep | StepView }) {
  const standingOf = useStandings();
  const agents = agentsOf(step);
  return agents.filter(standingOf).map((agent) => (
    <p key={agent} className="flex items-center gap-1.5 font-mono text-[0.75rem] text-muted">
      <StandingBadge standing={standingOf(agent)} />
      {agents.length > 1 && <span className="truncate">{agent}</span>}
    </p>
  ));
}
