import { expect, expectAccessible, test } from './fixtures';

test("an agent's card gives it a job, and then lists it", async ({ page, cosmos }) => {
  await page.goto(cosmos.link('/?agent=refactor'));
  const jobs = page.getByRole('region', { name: 'Jobs of refactor' });
  await expect(jobs).toContainText('No job yet');
  const give = jobs.getByRole('button', { name: 'Give it a job' });
  const form = page.getByRole('dialog');
  await give.click();
  await expect(form.getByRole('textbox').first()).toBeFocused();
  await page.keyboard.press('Escape');
  await give.click();
  await form.getByRole('textbox').first().fill('Fix the crash');
  await expect(form.getByRole('combobox', { name: 'Agent' })).toHaveValue('refactor');
  await page.keyboard.press('Control+Enter');
  await expect(page).toHaveURL(/run=/);

  await page.goto(cosmos.link('/?agent=refactor'));
  await expect(jobs.getByRole('link', { name: /Fix the crash/ })).toBeVisible();
  await expect(jobs).toContainText('1 job');
  await expectAccessible(page);
});

test("a fork's picker holds the agents that its first screen offers", async ({ page, cosmos }) => {
  await page.goto(cosmos.link('/', 'fork'));
  const usable = page.getByRole('complementary', { name: 'What you can use' });
  await usable.getByRole('button', { name: 'Give a job to orchestrator' }).waitFor();
  const offered = await usable
    .getByRole('button', { name: /^Give a job to / })
    .evaluateAll((buttons) => buttons.map(({ ariaLabel }) => ariaLabel?.split(' ').at(-1)));
  await usable.getByRole('button', { name: 'Give a job to orchestrator' }).click();
  const picker = page.getByRole('dialog').getByRole('combobox', { name: 'Agent' });
  await expect(picker).toHaveValue('orchestrator');
  const listed = async () => (await picker.getByRole('option').allTextContents()).slice(1).sort();
  await expect.poll(listed).toEqual(offered.sort());
});

test("the gates' names stay in view on a phone", async ({ page, cosmos }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto(cosmos.link('/gates'));
  const row = page.getByRole('row').nth(1);
  await row.getByRole('cell').last().scrollIntoViewIfNeeded();
  await expect(row.getByRole('rowheader')).toBeInViewport({ ratio: 1 });
});
