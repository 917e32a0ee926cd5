import { iso } from '@/lib/base/time';
import { sumUsage } from '@/lib/base/usage';
import type { Brain } from '@/lib/brain/brain';
import type { ToolAction, TranscriptDigest } from '@/lib/brain/live';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import type { LiveSession } from '@/lib/contract/views/live';
import { recordedFor } from '@/lib/features/claims/recorded';
import { footprintSettingsOf } from '@/lib/features/sessions/threshold';
import { agentsLoadedBy, digestsOf, type ClaudeSession } from './sessions';
import { isAtWork, liveStatusOf } from './status';

const SUBAGENTS_SHOWN = 20;
const LARGE_WINDOW = 1_000_000;

/** A tool's own words say more than its files, when it has any. */
export function targetOf({ paths, words }: ToolAction): string {
  return words ?? paths.join(', ');
}

export function titleOf(brain: Brain, session: ClaudeSession): Text {
  const { type, project, run } = session;
  if (session.main.byWorker) return run?.title ?? say('live.worker-session');
  const booted = [type, project].filter(Boolean).join('/');
  const [main] = digestsOf(brain, session);
  return main?.title ?? main?.topic ?? (booted || say('live.untitled-session'));
}

function contextUsed(
  brain: Brain,
  { model = '', contextTokens: tokens = 0 }: Partial<TranscriptDigest>,
): LiveSession['context'] {
  const reported = brain.live().windows.get(model);
  const window = reported ?? footprintSettingsOf(brain).contextWindow;
  // A request larger than the window shows that the session has the large one.
  return tokens > window
    ? { tokens, window: Math.max(tokens, LARGE_WINDOW), reported: false }
    : { tokens, window, reported: !!reported };
}

export function summarizeSession(brain: Brain, session: ClaudeSession): Translatable<LiveSession> {
  const { id, program, inBrain } = session;
  const [own, ...subagents] = digestsOf(brain, session);
  const main: Partial<TranscriptDigest> = own ?? {};
  const { status, waitingFor } = liveStatusOf(brain, session);
  return {
    id,
    program,
    title: titleOf(brain, session),
    status,
    waitingFor: status === 'waiting' ? (waitingFor ?? null) : null,
    type: session.type ?? null,
    project: session.project ?? null,
    claim: session.claim ?? null,
    recorded: session.claim === undefined ? undefined : recordedFor(brain, session.claim),

    agents: agentsLoadedBy(brain, session).map((agent) => agent.id),
    inBrain,
    example: brain.live().examples,
    folder: main.folder ?? null,
    branch: main.branch ?? null,
    model: main.model ?? null,
    startedAt: iso(session.startedAt),
    lastAt: iso(session.lastAt),
    lastAction: main.lastAction
      ? { tool: main.lastAction.tool, target: targetOf(main.lastAction) }
      : null,
    lastMessage: main.lastMessage ?? null,
    context: contextUsed(brain, main),
    usage: sumUsage(Object.values(session.usage)),
    costUsd: main.costUsd ?? null,
    subagents: subagents.slice(-SUBAGENTS_SHOWN).map((digest) => ({
      id: digest.subagent ?? '',
      title: digest.topic ?? say('live.subagent'),
      working: status !== 'ended' && isAtWork(brain, digest),
      usage: sumUsage(Object.values(digest.usage)),
    })),
  };
}
