import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createConnection } from 'mysql2/promise';
import { makeScratch } from '../cli';

const program = (name: string) =>
  [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

export const hasMariaDb = !!program('mariadbd') && !!program('mariadb-install-db');

/** The columns of CORTEX 3 that Cosmos reads or writes. */
export const TABLES = `
  CREATE TABLE claims (
    sess_id varchar(128) PRIMARY KEY, type varchar(64) NOT NULL, scope varchar(512) NOT NULL,
    status enum('open', 'closed', 'stale', 'paused', 'waiting_human', 'failed') NOT NULL,
    opened_at datetime NOT NULL, closed_at datetime, expires_at datetime, ttl_hours int DEFAULT 4,
    zone varchar(64), project varchar(128), story_angle text, parent_sess varchar(128),
    handoff_level enum('NO', 'SEMI', 'SEMI+', 'FULL'), cold_start_kpi_pass tinyint,
    result varchar(64), result_status varchar(64), result_json text, duration_min int);
  CREATE TABLE locks (filepath varchar(512) UNIQUE, holder varchar(128), expires_at datetime);
  CREATE TABLE signals (sig_id varchar(128) PRIMARY KEY, from_sess varchar(128),
    to_sess varchar(128), type varchar(32), state varchar(16), created_at datetime);
  CREATE TABLE sessions (sess_id varchar(128) PRIMARY KEY, date date, type varchar(64));`;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A MariaDB of its own on a free loopback port. It stands in for Dolt, whose protocol it speaks. */
export async function startMariaDb() {
  const scratch = makeScratch();
  const port = await freePort();
  const [data, temporary] = [join(scratch.dir, 'data'), join(scratch.dir, 'tmp')];
  mkdirSync(temporary);
  const options = [
    '--no-defaults',
    `--datadir=${data}`,
    `--tmpdir=${temporary}`,
    `--user=${userInfo().username}`,
    '--innodb-log-file-size=8M',
    '--innodb-flush-log-at-trx-commit=2',
  ];
  execFileSync(
    program('mariadb-install-db') ?? '',
    [...options, '--auth-root-authentication-method=normal', '--skip-test-db'],
    { stdio: 'ignore' },
  );

  async function sql(text: string, database?: string) {
    const address = { host: '127.0.0.1', port, user: 'root', database };
    const connection = await createConnection({
      ...address,
      multipleStatements: true,
      dateStrings: true,
    });
    try {
      return (await connection.query(text))[0];
    } finally {
      await connection.end();
    }
  }
  async function launch() {
    const listening = [`--port=${port}`, '--bind-address=127.0.0.1', `--socket=${data}/socket`];
    const child = spawn(program('mariadbd') ?? '', [...options, ...listening], { stdio: 'ignore' });
    const answers = () => sql('SELECT 1').then(Boolean, () => false);
    while (!(await answers())) {
      if (child.exitCode !== null) throw new Error('MariaDB did not start.');
      await sleep(50);
    }
    return child;
  }
  let child = await launch();
  async function stop() {
    if (child.kill('SIGCONT') && child.kill()) await once(child, 'exit');
  }

  return {
    port,
    sql,
    stop,
    start: async () => void (child = await launch()),
    freeze: () => child.kill('SIGSTOP'),
    thaw: () => child.kill('SIGCONT'),
    create: (name: string, tables = TABLES) =>
      sql(`CREATE DATABASE \`${name}\`; USE \`${name}\`; ${tables}`),
    settings: (name: string) => `BRAIN_DOLT_PORT=${port}\nBRAIN_DOLT_DB=${name}\n`,
    async remove() {
      await stop();
      scratch.remove();
    },
  };
}
