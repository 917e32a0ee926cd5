import { findBrowser, findOnPath } from './find-browser.js';
import { run } from './project.js';

if (!findBrowser()) {
  console.error('Installing Chromium for the browser tests. Set CHROME_PATH to use your own.');
  if (process.getuid?.() === 0 && findOnPath('apt-get')) {
    process.env.DEBIAN_FRONTEND = 'noninteractive';
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell']);
  } else {
    run(process.execPath, ['node_modules/@playwright/test/cli.js', 'install', 'chromium']);
  }
}
