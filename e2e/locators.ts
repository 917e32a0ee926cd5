import type { Locator, Page } from '@playwright/test';

export const button = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true });

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
