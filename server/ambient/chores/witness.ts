import { isTestFile } from '@/lib/base/test-files';
import type { CommandRun } from '@/lib/contract/project-rules';
import type { Check } from '@/lib/contract/proof';
import { gitIn, zeroEnded, type Checkout } from '@/server/git/checkout';
import { CommitFilter } from '@/server/git/commit-filter';
import { makeCommit } from '@/server/git/make-commit';

// All in English: this is what test runners and compilers print.

const MISSING =
  /Cannot find (module|package|name)|MODULE_NOT_FOUND|does not provide an export|has no exported member|is not (a function|a constructor|defined)|Failed to (resolve import|load url)|(ModuleNotFound|Import|Name)Error|has no attribute|unresolved import|cannot find (function|value|type)|\.go:\d+:\d+: undefined:|No such file or directory|ENOENT/;
const ASSERTION = /assert|expect(ed|\()|--- FAIL|panicked at/i;

/** A missing name comes first: a runner prints the failed assertion's line beside that error too. */
export function causeOf({ passed, timedOut, output }: CommandRun) {
  if (passed) return undefined;
  const cause: NonNullable<Check['witness']>['cause'] = MISSING.test(output)
    ? 'missing'
    : ASSERTION.test(output)
      ? 'assertion'
      : 'other';
  return timedOut ? 'timeout' : cause;
}

/** The old code with the new and changed tests laid over it, as a commit. Undefined without any. */
export async function witnessCommit(checkout: Checkout, base: string, commit: string) {
  const git = gitIn(checkout);
  const changes = await git.changes(base, commit);
  const tests = changes.filter(({ path, ids: [, id] }) => id && isTestFile(path));
  if (tests.length === 0) return undefined;
  const entries = tests.map(({ path, modes, ids }) => `${modes[1]} ${ids[1]}\t${path}`);
  const tree = await new CommitFilter(checkout, [base]).combine([base], zeroEnded(entries));
  return {
    commit: await makeCommit(git, tree, [base], 'The old code with the new tests\n'),
    tests: tests.map(({ path }) => path),
  };
}
