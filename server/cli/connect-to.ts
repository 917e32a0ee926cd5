import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { Principal } from '@/lib/contract/principal';
import type { Engine } from '@/server/engine/engine';

/** A client's end of a connection to an engine in this process. */
export async function connectTo(engine: Engine, principal: Principal) {
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await engine.attach(principal, serverEnd);
  return clientEnd;
}
