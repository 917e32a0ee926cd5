import { say } from '@/lib/contract/message';

/** Self-contained, because an anonymous caller is refused the stylesheet and fonts too. */
// In English: the words come from the catalogue, and the rest is HTML.
export const loginPage = (language: string) => `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${say('login.title')} · Cosmos</title>
<style>
  :root { color-scheme: light dark; --page: #fafafb; --card: #fff; --line: #e3e4e8; --text: #17181c; --muted: #5b5f6b }
  @media (prefers-color-scheme: dark) {
    :root { --page: #0b0c10; --card: #13141a; --line: #272932; --text: #ecedf1; --muted: #9da1ae }
  }
  body { margin: 0; min-height: 100vh; display: grid; place-items: center; background: var(--page); color: var(--text); font: 14px/1.6 system-ui, sans-serif }
  main { max-width: 25rem; margin: 1rem; padding: 2rem; background: var(--card); border: 1px solid var(--line); border-radius: 12px }
  h1 { margin: 1rem 0 0; font-size: 1.25rem; font-weight: 600; letter-spacing: -0.01em }
  p { margin: 0.75rem 0 0; color: var(--muted) }
  code { color: var(--text); font: 13px ui-monospace, monospace }
  pre { margin: 0.75rem 0 0; padding: 0.625rem 0.75rem; white-space: pre-wrap; background: var(--page); border: 1px solid var(--line); border-radius: 8px }
</style>
<main>
  <svg width="32" height="32" viewBox="0 0 32 32" fill="none" stroke="currentColor" stroke-width="1.5" aria-hidden="true">
    <ellipse cx="16" cy="16" rx="14" ry="7" transform="rotate(-25 16 16)"/><circle cx="16" cy="16" r="3" fill="currentColor"/>
  </svg>
  <h1>${say('login.heading')}</h1>
  <p>${say('login.not-signed-in', { command: '<code>cosmos serve</code>' })}</p>
  <p>${say('login.ask-owner')}</p>
  <pre><code>cosmos link create &lt;${say('login.your-name')}&gt;</code></pre>
</main>
</html>
`;
