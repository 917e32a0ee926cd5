// All in English: this is code for the browser.
export const THEME_KEY = 'cosmos.theme';
export const DARK_QUERY = '(prefers-color-scheme: dark)';

/** Runs in the head, so that the first paint already has the right theme. */
export const themeScript = `{
  let theme;
  try { theme = localStorage.getItem('${THEME_KEY}'); } catch {}
  if (theme !== 'light' && theme !== 'dark') theme = matchMedia('${DARK_QUERY}').matches ? 'dark' : 'light';
  document.documentElement.dataset.theme = theme;
}`;
