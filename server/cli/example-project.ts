import { existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import type { LocalEngine } from '@/server/engine/engine';
import { gitIn } from '@/server/git/checkout';
import { BY_COSMOS } from '@/server/git/make-commit';
import { exampleFiles, writeInto } from './example-brain';
import { homePath } from './locations';
import { updatePrivateFile } from './private-file';

const PROJECT = 'fairshare';

/** Its presence says that the settings were given the repository. The host may take it out again. */
const recordSchema = z.object({ version: z.literal(1) });

/** It is made under another name and then renamed, so a crash leaves no half repository. */
async function makeRepository(folder: string) {
  const draft = mkdtempSync(`${folder}-`);
  try {
    for (const { name, content } of exampleFiles('first-job/code')) writeInto(draft, name, content);
    // The newcomer's git may have no identity yet.
    const git = gitIn(draft, { variables: BY_COSMOS });
    await git.run('init', '--quiet', '--initial-branch=main');
    await git.run('add', '--all', '--force');
    await git.run('commit', '--quiet', '-m', 'Split a bill');
    renameSync(draft, folder);
  } catch (error) {
    // Another server may have made it meanwhile.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Gives the example's project its repository, which is never touched again. It confirms no command. */
export async function prepareExampleProject(brain: string, settings: LocalEngine['settings']) {
  if (!existsSync(path.join(brain, 'projets', `${PROJECT}.md`))) return;
  const folder = homePath('example-project');
  const isNew = !existsSync(folder);
  if (isNew) await makeRepository(folder);
  await updatePrivateFile(homePath('example-project.json'), recordSchema, (given) => {
    const isSet = Object.hasOwn(settings.host.value.settings.projects, PROJECT);
    if ((isNew || !given) && !isSet) settings.changeProject({ name: PROJECT, folder });
    return { version: 1 as const };
  });
}
