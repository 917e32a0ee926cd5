import { runOfConversation } from '@/lib/access/records/seen-runs';
import type { Reader } from '@/lib/access/viewer';
import type { ClaudeSession } from './sessions';

/** A worker's session with the name and the project of its run. Any other stays as it is. */
export function withItsRun(reader: Reader, session: ClaudeSession): ClaudeSession {
  const run = session.main.byWorker && runOfConversation(reader, session.id, session.startedAt);
  if (!run) return session;
  const project = run.given?.project ?? undefined;
  return { ...session, inBrain: true, project, run: { id: run.id, title: run.title } };
}
