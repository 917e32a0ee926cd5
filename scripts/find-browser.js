import { existsSync } from 'node:fs';
import path from 'node:path';

// The headless shell comes first: a full browser also draws its own toolbar for every test.
const names = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];

/** @param {string} name */
export function findOnPath(name) {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => existsSync(file));
}

/** Undefined leaves the choice to Playwright, which uses its own download. */
export function findBrowser() {
  return process.env.CHROME_PATH || names.map(findOnPath).find(Boolean);
}
