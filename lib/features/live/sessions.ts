import { runOfConversation } from '@/lib/access/records/seen-runs';
import type { Reader } from '@/lib/access/viewer';
import { groupBy } from '@/lib/base/lists';
import { simplify } from '@/lib/base/text/spelling';
import { viewPathOf } from '@/lib/brain/agent-view';
import type { Brain } from '@/lib/brain/brain';
import { claimsOfSessions } from '@/lib/brain/claims';
import { derive } from '@/lib/brain/derive';
import type { FileRead, SessionOutline, SessionQuery, TranscriptDigest } from '@/lib/brain/live';
import { sessionsOf } from '@/lib/brain/manifests';
import { projectNamesOf } from '@/lib/brain/project-notes';
import { generationOf } from '@/lib/brain/public-facts';
import { agentAt } from '@/lib/brain/roster';

/** A session, joined to the brain. */
export interface ClaudeSession extends SessionOutline {
  /** Of a worker's session, once `withItsRun` has found it. */
  run?: { id: string; title: string };
}

const namesakesOf = derive((brain) => groupBy(projectNamesOf(brain), simplify));

/** A session booted as `work/Shop` belongs to `projets/shop.md`. */
function spelledAsItsNote(brain: Brain, project: string | undefined): string | undefined {
  const names = project ? namesakesOf(brain).get(simplify(project)) : undefined;
  return names?.length === 1 ? names[0]?.normalize('NFC') : project;
}

function joinAll(brain: Brain, outlines: readonly SessionOutline[]): ClaudeSession[] {
  if (outlines.length === 0) return [];
  const usual = generationOf(brain).defaultSessions.find((type) => sessionsOf(brain).has(type));
  const ids = outlines.map(({ id }) => id);
  const claims = claimsOfSessions(brain, ids);
  const spellings = new Map<string | undefined, string | undefined>();
  return outlines.map((outline) => {
    const { id, program, startedAt, lastAt, usage, main } = outline;
    const claim = claims.get(id) ?? (outline.claim ? brain.claims().get(outline.claim) : undefined);
    const project = outline.project ?? claim?.row.project;
    if (!spellings.has(project)) spellings.set(project, spelledAsItsNote(brain, project));
    return {
      id,
      program,
      startedAt,
      lastAt,
      usage,
      main,
      inBrain: outline.inBrain || claim !== undefined,
      type: outline.type ?? claim?.row.type ?? (main.bootTokens === undefined ? undefined : usual),
      project: spellings.get(project),
      claim: claim?.id ?? outline.claim,
    };
  });
}

/** Like the two lists below, the latest first, and with workers' sessions. */
export function findSessions(brain: Brain, query: SessionQuery): ClaudeSession[] {
  return joinAll(brain, brain.live().find(query));
}

export const currentSessionsOf = derive((brain) => joinAll(brain, brain.live().current()));
export const pastSessionsOf = derive((brain) => joinAll(brain, brain.live().past()));

/** A worker's session is part of its run, and a warm-up is nobody's. Both count in the usage alone. */
export const isListed = ({ main }: ClaudeSession) => !main.byWorker && !main.warmUp;
export const isOwnWork = (session: ClaudeSession) => session.inBrain && isListed(session);

export function digestsOf(brain: Brain, { id }: ClaudeSession): TranscriptDigest[] {
  return brain
    .live()
    .digests(id)
    .filter(({ warmUp }) => !warmUp);
}

/** Each file once, with the reads of the session and of its subagents together. */
export function readsOf(brain: Brain, session: ClaudeSession): Map<string, FileRead> {
  const reads = new Map<string, FileRead>();
  for (const [named, read] of digestsOf(brain, session).flatMap((digest) =>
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
  return [...readsOf(brain, session)]
    .flatMap(([path, { lastAt: at }]) => {
      const agent = agentAt(brain, path);
      return agent ? [{ id: agent.id, at }] : [];
    })
    .sort((a, b) => a.at - b.at);
}

/** A worker's session with the name and the project of its run. Any other stays as it is. */
export function withItsRun(reader: Reader, session: ClaudeSession): ClaudeSession {
  const run = session.main.byWorker && runOfConversation(reader, session.id, session.startedAt);
  if (!run) return session;
  const project = run.given?.project ?? undefined;
  return { ...session, inBrain: true, project, run: { id: run.id, title: run.title } };
}
