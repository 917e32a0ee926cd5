import { createServer } from 'node:http';
import next from 'next';
import { runProgram } from '@/server/cli/program';
import { root } from './project.js';

process.env.NEXT_TELEMETRY_DISABLED = '1';

// Next closes every upgrade it does not know, ours included, so it gets a server that never listens.
const httpServer = createServer();
const app = next({ dev: true, dir: root, httpServer, hostname: '127.0.0.1' });
await app.prepare();
const handle = app.getRequestHandler();

process.chdir(process.env.INIT_CWD ?? '.');
await runProgram({
  handle(request, response) {
    // Hot reload needs eval and inline scripts that cannot be hashed in advance.
    response.removeHeader('content-security-policy');
    return handle(request, response);
  },
  upgrade: (request, socket, head) => httpServer.emit('upgrade', request, socket, head),
});
