import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { API_KEY, Skipped, until, type Trial } from './trial';

/** An interactive Claude Code under tmux, past its first-run questions. */
export async function openTerminal(trial: Trial) {
  if (spawnSync('tmux', ['-V'], trial.place).error) throw new Skipped('it needs tmux');
  const file = `${trial.env.CLAUDE_CONFIG_DIR}/.claude.json`;
  const answered = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [API_KEY] },
    projects: { [trial.project]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...answered }));

  const tmux = (...args: string[]) => trial.run('tmux', ['-S', `${trial.root}/tmux`, ...args]);
  await tmux(
    'new-session',
    '-d',
    '-x',
    '140',
    '-y',
    '50',
    `${trial.root}/bin/claude --permission-mode default`,
  );
  trial.atClose.push(() =>
    tmux('kill-server').then(
      () => sleep(1000),
      () => {},
    ),
  );
  const screen = () => tmux('capture-pane', '-p');
  async function shows(text: string) {
    await until(`"${text}"`, async () => (await screen()).includes(text)).catch(async () => {
      throw new Error(`The terminal does not show "${text}":\n${await screen()}`);
    });
  }
  async function press(key: string) {
    // Claude Code ignores a key that comes just as a prompt appears.
    await sleep(700);
    await tmux('send-keys', key);
  }
  await shows('❯');
  return {
    screen,
    shows,
    press,
    async say(text: string) {
      await tmux('send-keys', '-l', text);
      await shows(text);
      await press('Enter');
    },
  };
}
