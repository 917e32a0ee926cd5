import { viewUri } from '@/lib/contract/uri';
import type { Agenda } from '@/lib/contract/views/agenda';
import { EngineClient } from '@/lib/mcp/engine-client';

/** Gives the agenda as it is now, and after each change. Returns the way to stop. */
export function followAgenda(engine: EngineClient, take: (agenda: Agenda) => void): () => void {
  // While the engine is out of reach nothing is given, and the watch tells of its return.
  const look = () => void engine.read('agenda').then(take, () => {});
  look();
  return engine.watch(viewUri('agenda'), look);
}
