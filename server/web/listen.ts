// All in English: only the terminal shows it.
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, Refusal } from '@/lib/contract/errors';

/** Returns the port, which the system chooses when asked for 0. */
export async function listen(server: Server, host: string, port: number): Promise<number> {
  try {
    await once(server.listen(port, host), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const reasons: Record<string, string> = {
      EADDRINUSE: `Port ${port} is already in use. Choose another with --port, or --port 0 for any.`,
      EACCES: `Port ${port} needs more rights than you have. Choose one above 1023 with --port.`,
    };
    throw new Refusal(
      'unavailable',
      reasons[Object(error).code] ??
        `Cannot listen on ${host} (${messageOf(error)}). Give --host an address of this machine.`,
    );
  }
}
