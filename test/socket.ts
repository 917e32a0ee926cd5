import { WebSocket } from 'ws';
import type { ServerMessage } from '@/lib/contract/socket';

/** Opens `/ws` and records what it says. Rejects with the HTTP status when it is refused. */
export async function openSocket(url: string, headers: Record<string, string>) {
  const socket = new WebSocket(url.replace(/^http/, 'ws'), { headers });
  const messages: ServerMessage[] = [];
  socket.on('message', (data) => messages.push(JSON.parse(data.toString())));
  const closed = new Promise<number>((resolve) => socket.on('close', resolve));
  await new Promise((resolve, reject) => socket.on('open', resolve).on('error', reject));
  return {
    socket,
    closed,
    subscribe: (uri: string) => socket.send(JSON.stringify({ type: 'subscribe', uri })),
    latest: (uri: string) => messages.findLast((each) => 'uri' in each && each.uri === uri),
  };
}
