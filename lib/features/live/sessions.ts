import { groupBy } from '@/lib/base/lists';
import { simplify } from '@/lib/base/text/spelling';
import { NO_USAGE, sumUsage } from '@/lib/base/usage';
import { viewPathOf } from '@/lib/brain/agent-view';
import type { Brain } from '@/lib/brain/brain';
import { claimOfSession } from '@/lib/brain/claims';
import { derive, deriveEach } from '@/lib/brain/derive';
import { filesIn } from '@/lib/brain/documents';
import type { FileRead, TranscriptDigest } from '@/lib/brain/live';
import { sessionsOf } from '@/lib/brain/manifests';
import { MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import { generationOf } from '@/lib/brain/public-facts';
import { agentAt } from '@/lib/brain/roster';
import type { Usage } from '@/lib/contract/usage';

/** A session with its subagents, joined to the brain. */
export interface ClaudeSession {
  id: string;
  main: TranscriptDigest;
  subagents: TranscriptDigest[];
  inBrain: boolean;
  startedAt: number;
  lastAt: number;
  type: string | undefined;
  project: string | undefined;
  claim: string | undefined;
  /** Of a worker's session, once `withItsRun` has found it. */
  run?: { id: string; title: string };
}

const projectNamesOf = derive((brain) =>
  groupBy(
    filesIn(brain, 'projets', MARKDOWN_FILE).map(({ path }) => stem(path).normalize('NFC')),
    (name) => simplify(name),
  ),
);

/** A session booted as `work/Shop` belongs to `projets/shop.md`. */
function spelledAsItsNote(brain: Brain, project: string | undefined): string | undefined {
  const names = project ? projectNamesOf(brain).get(simplify(project)) : undefined;
  return names?.length === 1 ? names[0] : project;
}

function join(brain: Brain, id: string, digests: TranscriptDigest[]): ClaudeSession[] {
  const latestFirst = digests.toSorted((a, b) => (b.lastAt ?? 0) - (a.lastAt ?? 0));
  // A copy of a transcript, in a backup or a renamed project's folder, is the same session.
  const files = [
    ...new Map(latestFirst.toReversed().map((each) => [each.subagent, each])).values(),
  ];
  const main = files.find(({ subagent }) => subagent === undefined) ?? files[0];
  const lastAt = latestFirst[0]?.lastAt;
  if (!main || lastAt === undefined) return [];

  const claim = claimOfSession(brain, id) ?? brain.claims().get(main.claim ?? '');
  const booted = main.bootTokens !== undefined;
  const { defaultSessions } = generationOf(brain);
  return [
    {
      id,
      main,
      subagents: files
        .filter((each) => each !== main)
        .sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0)),
      inBrain: claim !== undefined || files.some(({ inBrain }) => inBrain),
      startedAt: main.startedAt ?? lastAt,
      lastAt,
      type:
        main.type ??
        claim?.row.type ??
        (booted ? defaultSessions.find((type) => sessionsOf(brain).has(type)) : undefined),
      project: spelledAsItsNote(brain, main.project ?? claim?.row.project),
      claim: claim?.id ?? main.claim,
    },
  ];
}

/** Every session that the viewer may see, workers' included, by id, the latest first. */
export const allSessionsOf = derive((brain) => {
  const bySession = groupBy(brain.live().digests, ({ session }) => session);
  const sessions = [...bySession].flatMap(([id, digests]) => join(brain, id, digests));
  return new Map(
    sessions.sort((a, b) => b.lastAt - a.lastAt).map((session) => [session.id, session]),
  );
});

/** The person's own sessions. A worker's is part of its run, and is listed nowhere else. */
export const claudeSessionsOf = derive(
  (brain) => new Map([...allSessionsOf(brain)].filter(([, { main }]) => !main.byWorker)),
);

export function digestsOf({ main, subagents }: ClaudeSession): TranscriptDigest[] {
  return [main, ...subagents];
}

const totalOf = deriveEach(({ usage }: TranscriptDigest) => sumUsage(Object.values(usage)));

/** With its subagents'. `day` narrows it to one local day. */
export function usageOf(session: ClaudeSession, day?: string): Usage {
  return sumUsage(
    digestsOf(session).map((digest) => (day ? (digest.usage[day] ?? NO_USAGE) : totalOf(digest))),
  );
}

/** Each file once, with the reads of the session and of its subagents together. */
export function readsOf(session: ClaudeSession): Map<string, FileRead> {
  const reads = new Map<string, FileRead>();
  for (const [named, read] of digestsOf(session).flatMap((digest) =>
    Object.entries(digest.reads),
  )) {
    const path = viewPathOf(named) ?? named;
    const { count = 0, tokens = 0, lastAt = 0, inBoot = false } = reads.get(path) ?? {};
    reads.set(path, {
      count: count + read.count,
      tokens: Math.max(tokens, read.tokens),
      lastAt: Math.max(lastAt, read.lastAt),
      inBoot: inBoot || read.inBoot,
    });
  }
  return reads;
}

/** An agent is loaded when its file is read. In the order in which they were last read. */
export function agentsLoadedBy(brain: Brain, session: ClaudeSession): { id: string; at: number }[] {
  return [...readsOf(session)]
    .flatMap(([path, { lastAt: at }]) => {
      const agent = agentAt(brain, path);
      return agent ? [{ id: agent.id, at }] : [];
    })
    .sort((a, b) => a.at - b.at);
}
