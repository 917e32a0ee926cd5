import { create } from 'zustand';
import { DARK_QUERY, THEME_KEY } from './theme-script';

export type Theme = 'light' | 'dark';
export type ThemeChoice = Theme | 'system';

const useThemeStore = create<{ choice: ThemeChoice; theme: Theme }>(() => ({
  choice: 'system',
  theme: 'dark',
}));

function storedChoice(): ThemeChoice {
  try {
    const stored = localStorage.getItem(THEME_KEY);
    return stored === 'light' || stored === 'dark' ? stored : 'system';
  } catch {
    return 'system';
  }
}

function apply(choice: ThemeChoice) {
  const system = matchMedia(DARK_QUERY).matches ? 'dark' : 'light';
  const theme = choice === 'system' ? system : choice;
  // The attribute comes first: subscribers read the new colours from the computed style.
  document.documentElement.dataset.theme = theme;
  useThemeStore.setState({ choice, theme });
}

export function chooseTheme(choice: ThemeChoice) {
  apply(choice);
  try {
    localStorage.setItem(THEME_KEY, choice);
  } catch {
    // With storage blocked, the choice lasts until the page is closed.
  }
}

export const useTheme = () => useThemeStore((state) => state.theme);
export const useThemeChoice = () => useThemeStore((state) => state.choice);

if (typeof window !== 'undefined') {
  apply(storedChoice());
  matchMedia(DARK_QUERY).addEventListener('change', () => apply(useThemeStore.getState().choice));
  window.addEventListener('storage', ({ key }) => {
    if (key === THEME_KEY) apply(storedChoice());
  });
}
