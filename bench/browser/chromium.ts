import { readFileSync } from 'node:fs';
import path from 'node:path';
import { chromium, type BrowserContext } from '@playwright/test';
import { build, type Plugin } from 'esbuild';
import { findBrowser } from '@/scripts/find-browser.js';
import { inlineMessages } from '@/scripts/inline-messages.js';

/** The built pages. */
export const OUT = path.join(import.meta.dirname, '../../out');

/** A fresh Chromium with a 1280×720 window, for the length of `use`. */
export async function withBrowser<T>(use: (context: BrowserContext) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ['--enable-unsafe-swiftshader'],
  });
  try {
    const viewport = { width: 1280, height: 720 };
    const context = await browser.newContext({ viewport });
    context.setDefaultTimeout(120_000);
    return await use(context);
  } finally {
    await browser.close();
  }
}

const inEnglish: Plugin = {
  name: 'messages',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.tsx?$/ }, ({ path: file }) => ({
      contents: inlineMessages(readFileSync(file, 'utf8'), 'en'),
      loader: 'default',
    })),
};

/** A file of `in-page` as one production script. */
export async function bundle(name: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [path.join(import.meta.dirname, 'in-page', name)],
    bundle: true,
    minify: true,
    write: false,
    define: { 'process.env.NODE_ENV': '"production"', 'process.env.COSMOS_LANGUAGE': '"en"' },
    plugins: [inEnglish],
    logLevel: 'error',
  });
  return outputFiles.map(({ text }) => text).join('\n');
}
