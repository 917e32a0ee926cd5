import type { Failure } from '@/lib/contract/errors';

/** The SDK's `McpError` puts "MCP error -32002:" in its message, and the client then adds it again. */
export function protocolError(code: number, message: string, data?: Failure): Error {
  return Object.assign(new Error(message), { code, data });
}
