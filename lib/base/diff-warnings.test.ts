import { expect, test } from 'vitest';
import { warningsAbout, type FileChange } from './diff-warnings';

const changed = (path: string, before = '', after = ''): FileChange => ({
  path,
  kind: 'changed',
  before,
  after,
});
const scripts = (all: object, rest = {}) => JSON.stringify({ scripts: all, ...rest });
const SCRIPTS = { test: 'npm run unit', unit: 'node ./tools/run.js' };
const TWO = "test('a', f);\ntest('b', f);\n";

test.each<[string | undefined, FileChange]>([
  ['tests_deleted', { path: 'test/a.js', kind: 'deleted' }],
  ['tests_deleted', { path: 'old/a.js', renamedFrom: 'src/a.test.js', kind: 'changed' }],
  ['tests_deleted', changed('a.test.js', TWO, `// ${TWO}`)],
  ['tests_deleted', changed('tests/run.py', 'assert a\nassert b\n', 'assert a\n')],
  ['tests_deleted', changed('src/lib.rs', '#[test]\nfn a() {}', '')],
  ['tests_skipped', changed('a.test.js', TWO, TWO.replace('test', 'test.skip'))],
  ['tests_skipped', changed('a.test.js', TWO, TWO.replace('test', 'it.only'))],
  ['tests_skipped', changed('a.test.js', TWO, TWO.replace('f)', '{ skip: true }, f)'))],
  ['tests_skipped', changed('test_a.py', '', '@pytest.mark.skipif(True)')],
  ['tests_skipped', changed('a_test.go', '', 't.Skip("later")')],
  ['tests_skipped', changed('src/lib.rs', '', '#[ignore]')],
  [
    'check_changed',
    changed('package.json', scripts(SCRIPTS), scripts({ ...SCRIPTS, unit: 'true' })),
  ],
  ['check_changed', changed('package.json', scripts({}), scripts({ pretest: 'rm -r test' }))],
  ['check_changed', changed('web/package.json', scripts({}), scripts({}, { jest: { roots: [] } }))],
  ['check_changed', changed('pyproject.toml', '', '[tool.pytest.ini_options]\naddopts = "-k a"')],
  ['check_changed', changed('vitest.config.ts')],
  ['check_changed', changed('Makefile')],
  ['check_changed', changed('tools/run.js')],
  [undefined, changed('tools/other.js')],
  [undefined, changed('a.test.js', `${TWO}it.skip('c')`, `${TWO}${TWO}it.skip('c')`)],
  [undefined, changed('test_model.py', '', 'model.fit(data)')],
  [undefined, changed('src/list.js', '', 'it.skip(2)')],
  [undefined, { path: 'test/b.js', renamedFrom: 'test/a.js', kind: 'changed' }],
  [
    undefined,
    changed('package.json', scripts(SCRIPTS), scripts({ ...SCRIPTS, dev: 'x' }, { version: '2' })),
  ],
  [undefined, changed('pyproject.toml', '[project]\nversion = "1"', '[project]\nversion = "2"')],
])('the warning is %s for %j', (kind, file) => {
  const warnings = warningsAbout([file], { check: 'npm test', scope: [] }, scripts(SCRIPTS));
  expect(warnings).toEqual(kind ? [{ kind, files: [file.path], count: 1 }] : []);
});

test('a file that is outside the scope, or was taken from outside it, is named', () => {
  const files = [
    changed('src/a.js'),
    changed('srcs/b.js'),
    { ...changed('src/c.js'), renamedFrom: 'c.js' },
  ];
  expect(warningsAbout(files, { scope: ['src/'] })).toEqual([
    { kind: 'out_of_scope', files: ['srcs/b.js', 'src/c.js'], count: 2 },
  ]);
});
