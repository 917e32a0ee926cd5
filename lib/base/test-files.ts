const TEST_FOLDER = /(^|\/)(tests?|specs?|e2e|testdata|__(tests|mocks|snapshots|fixtures)__)\//i;
const TEST_NAME = /(^|\/)(tests?|test[_-][^/]*|conftest|[^/]*[._-](tests?|spec))\.[^/]+$/i;
const TEST_CLASS = /[a-z\d](Tests?|Spec)\.\w+$/;

/** By its path, as the usual runners find tests. What they load from a test's folder counts too. */
export function isTestFile(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path) || TEST_CLASS.test(path);
}
