import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { findOnPath } from '../../scripts/find-browser.js';

/** `moving` and `moved` lie on either side of the target's move, and `tidied` after the branch has gone. */
export type Stage = 'setup' | 'worker' | 'check' | 'witness' | 'moving' | 'moved' | 'tidied';

/** Puts in `bin` an `npm` and a `git` that are the real ones, but wait at a stage while it is held. */
export function holdableStages(bin: string, folder: string) {
  const [git, npm, sleep] = ['git', 'npm', 'sleep'].map((name) => `'${findOnPath(name)}'`);
  const wait = `at() {
    [ -e "${folder}/$1" ] && : > "${folder}/$1.$$"
    while [ -e "${folder}/$1" ]; do ${sleep} 0.05; done
  }`;
  const scripts = {
    npm: `if [ "$1" = ci ]; then at setup
      elif [ -z "$CI" ]; then at worker
      elif [ "$(${git} log -1 --format=%s)" = 'The old code with the new tests' ]; then at witness
      else at check; fi
      exec ${npm} "$@"`,
    git: `case "$*" in
        *mergeOptions*--ff-only*) at moving; ${git} "$@" && at moved ;;
        *' branch -D '*) ${git} "$@" && at tidied ;;
        *) exec ${git} "$@" ;;
      esac`,
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, script] of Object.entries(scripts))
    writeFileSync(path.join(bin, name), `#!/bin/sh\n${wait}\n${script}\n`, { mode: 0o755 });
  const marks = (stage: Stage) =>
    readdirSync(folder).filter((name) => name.startsWith(`${stage}.`));
  return {
    hold: (stage: Stage) => writeFileSync(path.join(folder, stage), ''),
    /** The processes that have come to a stage since it was held. */
    waitingAt: (stage: Stage) => marks(stage).map((name) => Number(path.extname(name).slice(1))),
    release(stage: Stage) {
      for (const name of [stage, ...marks(stage)]) rmSync(path.join(folder, name), { force: true });
    },
    releaseAll: () => rmSync(folder, { recursive: true, force: true }),
  };
}

export type Stages = ReturnType<typeof holdableStages>;
