// Installs Cosmos outside the checkout, from a tarball and from a git URL, and uses each install.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { root, run } from './project.js';

const scratch = mkdtempSync(path.join(tmpdir(), 'cosmos-install-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** @param {string} name @param {string} source */
async function check(name, source) {
  const prefix = path.join(scratch, name);
  mkdirSync(prefix);
  execFileSync('npm', ['init', '--yes'], { cwd: prefix });
  execFileSync('npm', ['install', source], { cwd: prefix, stdio: 'inherit' });

  const cosmos = path.join(prefix, 'node_modules', '.bin', 'cosmos');
  const server = spawn(cosmos, ['--port', '0', '--no-open', '--json'], {
    cwd: prefix,
    env: { ...process.env, COSMOS_HOME: path.join(prefix, 'home') },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'close');
  try {
    const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), ended]);
    assert.equal(typeof line, 'string', 'cosmos ended before serving');
    const { url, links } = JSON.parse(line);
    const authorization = `Bearer ${new URL(links.owner).searchParams.get('token')}`;
    const page = await fetch(url, { headers: { authorization } });
    assert.equal(page.status, 200);
    const script = /\/_next\/static\/[^"]+\.js/.exec(await page.text())?.[0];
    assert.equal((await fetch(url + script, { headers: { authorization } })).status, 200);
    assert.ok(existsSync(path.join(prefix, 'home/example-project/test/split.test.js')));
  } finally {
    server.kill();
    await ended;
  }
  console.log(`Installed from ${name}: it serves the example brain.`);
}

run('npm', ['pack', '--loglevel=warn', '--pack-destination', scratch]);
await check('tarball', path.join(scratch, readdirSync(scratch).join()));
await check('git', `git+${pathToFileURL(root).href.replace(/\/$/, '')}`);
