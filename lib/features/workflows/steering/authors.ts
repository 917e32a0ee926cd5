import { z } from 'zod';
import type { WriteContext } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { changesOf } from '@/lib/brain/change-walk';
import { ledger } from '@/lib/brain/ledger';
import { contains } from '@/lib/brain/paths';
import type { Plan } from '@/lib/brain/plan';

const authorSchema = z.object({ path: z.string(), byFork: z.boolean() });

type Author = z.infer<typeof authorSchema>;

/** Travels with the brain, so that a clone knows too. */
const authorLog = ledger('authors', authorSchema);

const authorKey = (path: string) => `author:${path}`;

/** A record that is there but cannot be read may have named a fork. */
function copyRecallsFork(brain: Brain, path: string): boolean {
  const kept = brain.copy.recall(authorKey(path));
  return kept !== undefined && (authorSchema.safeParse(kept).data?.byFork ?? true);
}

function ledgerNamesFork(brain: Brain, path: string): boolean {
  return authorLog.linesOf(brain).findLast((line) => line.path === path)?.byFork ?? false;
}

function historyNamesFork(brain: Brain, path: string): boolean {
  for (const { by, files, undoes } of changesOf(brain, { path: [path] })) {
    const touched = files.find((file) => file.path === path);
    if (touched && by.startsWith('fork:')) return true;
    if (touched?.before === null && !undoes) return false;
  }
  return false;
}

/**
 * Whether a fork has had a hand in a workflow since it was last made anew. Each of the three
 * records can be lost, by a clean, a stash or a new machine, so the word of any one is enough.
 */
export function forkWrote(brain: Brain, path: string): boolean {
  const witnesses = [copyRecallsFork, ledgerNamesFork, historyNamesFork];
  return [path, brain.resolve(path) ?? path].some((each) =>
    witnesses.some((namesFork) => namesFork(brain, each)),
  );
}

/** Adds `authors` to a plan, for each record that says otherwise. */
export function noteAuthors(brain: Brain, plan: Plan, authors: Author[]): Plan {
  const appends = authors
    .filter(({ path, byFork }) => ledgerNamesFork(brain, path) !== byFork)
    .flatMap((author) => authorLog.append(brain, author));
  const keeps = authors
    .filter(({ path, byFork }) => copyRecallsFork(brain, path) !== byFork)
    .map((author) => ({ key: authorKey(author.path), value: author }));
  return {
    ...plan,
    appends: [...(plan.appends ?? []), ...appends],
    keeps: [...(plan.keeps ?? []), ...keeps],
  };
}

/** Notes who wrote the workflows that a plan changes. */
export function withAuthors({ brain, viewer }: WriteContext, plan: Plan): Plan {
  const byFork = viewer.id.startsWith('fork:');
  const authors = (plan.edits ?? []).flatMap(({ path, text }): Author[] => {
    const before = brain.file(path);
    if (text === null || text === before?.text) return [];
    const isMadeAnew = !before && !plan.undoes;
    const paths = [...new Set([path, brain.resolve(path) ?? path])];
    const isWorkflow =
      paths.some((each) => contains('workflows', each)) ||
      brain.under('workflows').some(({ realPath }) => paths.includes(realPath));
    return isWorkflow && (byFork || isMadeAnew)
      ? paths.map((each) => ({ path: each, byFork }))
      : [];
  });
  return authors.length > 0 ? noteAuthors(brain, plan, authors) : plan;
}
