import type { DiffWarning } from '@/lib/contract/work';
import { parseJson } from './json/parse';
import { scopeTest } from './scope';
import { isTestFile } from './test-files';

const FILES_NAMED = 50;

const RUNNER_CONFIG =
  /(^|\/)((vitest|vite|jest|playwright|cypress|karma|ava|wdio)\.(config|conf|workspace|setup)\.\w+|\.(mocharc|nycrc|c8rc|taprc)(\.\w+)?|\.(npmrc|yarnrc(\.yml)?|rspec|coveragerc)|\.?pytest\.(ini|toml)|tox\.ini|conftest\.py|noxfile\.py|(gnu)?makefile|[^/]+\.mk|\.?justfile|taskfile\.ya?ml|rakefile|turbo\.json|phpunit\.xml(\.dist)?|nextest\.toml|\.cargo\/config(\.toml)?)$/i;
const PACKAGE = /(^|\/)package\.json$/;
const RUNNER_KEYS = ['jest', 'mocha', 'ava', 'vitest', 'tap', 'c8', 'nyc', 'workspaces'];
/** These hold much else, such as dependencies. Only their sections on tests count. */
const MANIFEST = /(^|\/)(pyproject\.toml|setup\.cfg|Cargo\.toml)$/;
const TEST_SECTION = /^\[[^\n]*(test|tox|coverage|poe)|^(auto|doc)?tests? *= *false/m;

const SKIP =
  /\b(it|test|describe|suite|context|t|this)(\.\w+)?\.(skip|skipIf|only|todo|fixme|fails|failing|Skip|Skipf|SkipNow)\b|(?<![.\w])(xit|xtest|xdescribe|fit|fdescribe) ?[('"]|\b(skip|todo|only): *(true|['"`])|\b(pytest|mark|unittest)\.(skip|xfail|importorskip|expectedFailure)|\bskipTest\(|@(skip|Disabled|Ignore)|#\[ignore|markTestSkipped|\/\/go:build ignore/g;
/** At the start of a line, so that a test that is commented out is one fewer. */
const TEST_CASE =
  /^[ \t]*((await )?(t\.|x|f)?(it|test)(\.\w+)* ?[('"`]|(async )?def test|func Test|#\[(\w+::)?test|@Test\b|(public )?function test)/gm;
const ASSERTION = /^[ \t]*(await |self\.)?(assert|expect\b|require\(['"](node:)?assert)/gm;

export interface FileChange {
  path: string;
  renamedFrom?: string;
  kind: 'created' | 'changed' | 'deleted';
  /** The texts, where `needsTexts` asks for them. */
  before?: string;
  after?: string;
}

/** What the work was held to. */
export interface WorkTerms {
  check?: string;
  scope: string[];
}

const holdsTests = (path: string) => isTestFile(path) || path.endsWith('.rs');

export const needsTexts = (path: string) =>
  holdsTests(path) || PACKAGE.test(path) || MANIFEST.test(path);

const countIn = (text: string | undefined, pattern: RegExp) => text?.match(pattern)?.length ?? 0;

function deletesTests({ path, renamedFrom = path, kind, before, after }: FileChange): boolean {
  if (isTestFile(renamedFrom) && (kind === 'deleted' || !isTestFile(path))) return true;
  if (!holdsTests(path)) return false;
  // A plain script has no named tests, only assertions.
  const unit = countIn(before, TEST_CASE) > 0 || !isTestFile(path) ? TEST_CASE : ASSERTION;
  return countIn(after, unit) < countIn(before, unit);
}

function skipsTests({ path, before, after }: FileChange): boolean {
  return holdsTests(path) && countIn(after, SKIP) > countIn(before, SKIP);
}

const packageIn = (text = ''): Record<string, unknown> => Object(parseJson(text));
const scriptsIn = (text?: string) => new Map(Object.entries(Object(packageIn(text).scripts)));

/** The words of a command, with those of the package's scripts that it leads to. */
function wordsReachedBy(command: string, scripts: Map<string, unknown>): Set<string> {
  const wordsOf = (line: string) =>
    (line.match(/[^\s"'=;&|()<>]+/g) ?? []).map((word) => word.replace(/^\.\//, ''));
  const words = new Set(wordsOf(command));
  for (const word of words)
    for (const name of [`pre${word}`, word, `post${word}`])
      for (const next of wordsOf(String(scripts.get(name) ?? ''))) words.add(next);
  return words;
}

/** A new script counts only if something runs it unasked, or the check leads to it. */
function changesScripts({ before, after }: FileChange, named: Set<string>): boolean {
  const [old, now] = [scriptsIn(before), scriptsIn(after)];
  const isRun = (name: string) => named.has(name) || /^(pre|post|install$)/.test(name);
  const runnersIn = (text?: string) =>
    JSON.stringify(RUNNER_KEYS.map((key) => packageIn(text)[key]));
  return (
    [...old].some(([name, script]) => now.get(name) !== script) ||
    [...now.keys()].some((name) => !old.has(name) && isRun(name)) ||
    runnersIn(before) !== runnersIn(after)
  );
}

function testSectionsIn(text = ''): string {
  const sections = text.split(/^(?=\[)/m).filter((section) => TEST_SECTION.test(section));
  return sections.map((section) => section.trim()).join('\n');
}

function changesCheck(file: FileChange, named: Set<string>): boolean {
  const { path, renamedFrom = path, before, after } = file;
  if ([path, renamedFrom].some((each) => RUNNER_CONFIG.test(each) || named.has(each))) return true;
  if (PACKAGE.test(path)) return changesScripts(file, named);
  return MANIFEST.test(path) && testSectionsIn(before) !== testSectionsIn(after);
}

/** `rootPackage` is the text of the repository's package.json, after the change. */
export function warningsAbout(
  files: FileChange[],
  { check, scope }: WorkTerms,
  rootPackage?: string,
): DiffWarning[] {
  const named = wordsReachedBy(check ?? '', scriptsIn(rootPackage));
  const inScope = scopeTest(scope);
  const rules: [DiffWarning['kind'], (file: FileChange) => boolean][] = [
    ['tests_deleted', deletesTests],
    ['tests_skipped', skipsTests],
    ['check_changed', (file) => !!check && changesCheck(file, named)],
    ['out_of_scope', ({ path, renamedFrom = path }) => !inScope(path) || !inScope(renamedFrom)],
  ];
  return rules.flatMap(([kind, applies]) => {
    const paths = files.filter(applies).map(({ path }) => path);
    return paths.length > 0
      ? { kind, files: paths.slice(0, FILES_NAMED), count: paths.length }
      : [];
  });
}
