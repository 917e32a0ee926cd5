import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ENGLISH } from '@/lib/contract/message';
import { principalId, type Principal } from '@/lib/contract/principal';
import { EngineClient } from '@/lib/mcp/engine-client';

/** One MCP client per principal and language, for as long as a socket or a write uses it. */
export class ClientPool {
  private readonly entries = new Map<string, { client: EngineClient; users: number }>();

  constructor(private readonly connect: (principal: Principal) => Promise<Transport>) {}

  acquire(principal: Principal, catalogue = ENGLISH) {
    const { name, readOnly = false, previewTier } = principal;
    const identity = [principalId(principal), name, readOnly, previewTier];
    const key = JSON.stringify([...identity, catalogue.language]);
    const entry = this.entries.get(key) ?? {
      client: new EngineClient(() => this.connect(principal), catalogue),
      users: 0,
    };
    this.entries.set(key, entry);
    entry.users += 1;
    return {
      client: entry.client,
      release: () => {
        if (--entry.users > 0) return;
        this.entries.delete(key);
        void entry.client.close();
      },
    };
  }
}
