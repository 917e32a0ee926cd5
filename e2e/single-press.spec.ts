import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { button } from './locators';
import { act } from './worker';

/** The actions that the page really sends, by type. */
function watchActions(page: Page): string[] {
  const sent: string[] = [];
  page.on('request', (request) => {
    const body = request.url().includes('/api/write') ? request.postDataJSON() : undefined;
    if (body?.action && !body.dryRun) sent.push(body.action.type);
  });
  return sent;
}

/** Clicks, waits for the page to react, and gives the second click of the pair at the same spot. */
async function slowDoubleClick(page: Page, target: Locator, reacted: () => Promise<unknown>) {
  await target.click();
  await reacted();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('a double click approves one gate, and pauses without resuming', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({
    prepare(dir) {
      mkdirSync(path.join(dir, 'workflows'), { recursive: true });
      for (const id of ['one', 'two', 'three']) {
        const text = `name: ${id}\nchain:\n  - step: 1\n    type: deploy\n    agents: [debug]\n`;
        writeFileSync(path.join(dir, `workflows/${id}.yml`), text);
      }
    },
  });
  await page.goto(cosmos.link('/ambient'));
  for (const id of ['one', 'two', 'three'])
    await page
      .getByRole('region', { name: id, exact: true })
      .getByRole('button', { name: 'Run', exact: true })
      .click();
  const approvals = button(page, 'Approve');
  await expect(approvals).toHaveCount(3);
  const sent = watchActions(page);

  await slowDoubleClick(page, approvals.first(), async () => {
    await expect(approvals).toHaveCount(2);
    await expect(approvals.first()).toBeEnabled();
  });
  await approvals.first().dblclick({ delay: 60 });
  await expect(approvals).toHaveCount(1);

  await page.getByRole('region', { name: 'Awaiting a human' }).getByRole('link').first().click();
  await slowDoubleClick(page, button(page, 'Pause'), () =>
    expect(button(page, 'Resume')).toBeEnabled(),
  );
  await expect(button(page, 'Resume')).toBeEnabled();
  expect(sent).toEqual(['interaction.answer', 'interaction.answer', 'run.pause']);
});

test('a double click, or a key pressed twice, decides one proposal', async ({ page, cosmos }) => {
  const agent = await cosmos.agent();
  for (const name of ['a', 'b', 'c', 'd'])
    await act(agent, {
      type: 'proposal.create',
      pattern: `Note ${name} is missing`,
      file: `wiki/${name}.md`,
      content: 'Text\n',
    });
  await page.goto(cosmos.link('/proposals?q=is+missing'));
  const rows = page.getByRole('list', { name: 'Proposals' }).getByRole('button');
  const sent = watchActions(page);
  const nextIsReady = async (left: number) => {
    await expect(rows).toHaveCount(left);
    await expect(button(page, 'Approve')).toBeEnabled();
  };
  await nextIsReady(4);
  await slowDoubleClick(page, button(page, 'Approve'), () => nextIsReady(3));

  // The second press comes as soon as the next proposal is on screen.
  await page.evaluate(() => {
    const title = () => document.querySelector('[aria-label=Proposal] h2')?.textContent;
    const press = () => window.dispatchEvent(new KeyboardEvent('keydown', { key: 'a' }));
    const first = title();
    const observer = new MutationObserver(() => {
      if (!title() || title() === first) return;
      observer.disconnect();
      setTimeout(press);
    });
    observer.observe(document.body, { childList: true, subtree: true });
    press();
  });
  await nextIsReady(2);
  expect(sent).toEqual(['proposal.decide', 'proposal.decide']);
});
