import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { parseLinks } from '@/lib/base/markdown/links';
import { openBrain } from '../brain';
import { move, read, warningsOf } from './moving';

const SHARED = ['wiki', 'wiki/deep', 'wiki/deep/er', 'workspace', 'workspace/deep'];
const HIDDEN = ['progression', 'progression/zzhidden', '.'];
// Few names, so that notes share them.
const NAMES = ['oven', 'Rye', "Baker's oven", 'crème (2)', 'R&D 100%'];

const pathIn = (folders: string[]) =>
  fc
    .tuple(fc.constantFrom(...folders), fc.constantFrom(...NAMES))
    .map(([folder, name]) => posix.join(folder, `${name}.md`));
const anyPath = pathIn([...SHARED, ...HIDDEN]);

const url = (path) => encodeURI(path).replace(/[()']/g, escape);
const bare = (path) => path.replace(/\.md$/, '');
const relative = (note, path) => posix.relative(posix.dirname(note), path);
const STYLES: ((path: string, note: string) => string)[] = [
  (path, note) => `[a](${url(relative(note, path))}#top)`,
  (path, note) => `[a](<./${relative(note, path).replace('%', '%25')}>)`,
  (path) => `[a](${url(path)})`,
  (path) => `[a](/${url(path)})`,
  (path, note) => `See <a href="${url(relative(note, path))}">a</a>`,
  (path, note) => `See <img src='${url(relative(note, path))}'>`,
  (path) => `[[${bare(posix.basename(path))}]]`,
  (path) => `![[${bare(posix.basename(path)).toUpperCase()}|a]]`,
  (path) => `[[${bare(path)}#top]]`,
  (path) => `[[${bare(path).split('/').slice(-2).join('/')}]]`,
  (path) => `[[About ${bare(posix.basename(path))}]]`,
  (path) => `\`${path}\``,
];

const cases = fc.record({
  shared: fc.uniqueArray(pathIn(SHARED), { minLength: 5, maxLength: 8 }),
  hidden: fc.uniqueArray(pathIn(HIDDEN), { minLength: 3, maxLength: 5 }),
  links: fc.infiniteStream(fc.noBias(fc.tuple(fc.nat(1000), fc.nat(1000), anyPath))),
  moves: fc.array(
    fc.tuple(
      fc.noBias(fc.constantFrom('owner', 'fork', 'fork', 'owner', 'fork', 'agent')),
      fc.nat(1000),
      pathIn([...SHARED, 'wiki/new', 'progression']),
    ),
    { minLength: 6, maxLength: 6 },
  ),
});

function noteAt(note: string, paths: string[], links): string {
  const [up, ...lines] = Array.from({ length: 13 }, (_, index) => {
    const [style, target, other] = links.next().value;
    // One link in five may lead nowhere.
    const path = target % 5 === 0 ? other : paths[target % paths.length];
    return STYLES[index === 0 ? 6 : style % STYLES.length](path, note);
  });
  const title = `# About ${bare(posix.basename(note))}`;
  return `---\nup: '${up.replaceAll("'", "''")}'\n---\n${[title, ...lines].join('\n\n')}\n`;
}

/** For each line of the note that has a link, the file that it opens for this person. */
async function reachedFrom(session, note: string) {
  const { content, links } = await read(session, note);
  expect(() => parse(content.split('---')[1])).not.toThrow();
  const opens = ({ kind, target }) =>
    links.find(({ written }) =>
      written.some((each) => each.kind === kind && each.target === target),
    );
  return new Map(parseLinks(content).map((link) => [link.line, opens(link)?.path]));
}

it('keeps each link that worked for the owner, or names it in the review', async () => {
  const seen = { kept: 0, rewritten: 0, named: 0, refused: 0 };
  for (const { shared, hidden, links, moves } of fc.sample(cases, {
    seed: 22,
    numRuns: 12,
  })) {
    let paths = [...shared, ...hidden];
    const brain = await openBrain(
      Object.fromEntries(paths.map((path) => [path, noteAt(path, paths, links)])),
    );
    const reached = () => Promise.all(paths.map((path) => reachedFrom(brain.owner, path)));
    const isHidden = (path) => !/^(wiki|workspace)\//.test(path);
    let now = await reached();

    for (const [who, pick, to] of moves) {
      const movable = paths.filter((path) => who === 'owner' || !isHidden(path));
      const from = movable[pick % movable.length];
      const review = await move(brain[who], from, to, { dryRun: true });
      if (!review.ok) {
        expect(['conflict', 'forbidden', 'invalid']).toContain(review.code);
        seen.refused++;
        continue;
      }
      const [before, texts] = [now, paths.map((path) => brain.text(path).split('\n'))];
      expect((await move(brain[who], from, to)).ok).toBe(true);
      const moved = (path) => (path === from ? to : path);
      paths = paths.map(moved);
      now = await reached();

      const warnings = warningsOf(review);
      if (who === 'fork') {
        expect(warnings.join()).not.toMatch(/progression|zzhidden/);
        expect(review.diffs.filter(({ path }) => isHidden(path))).toEqual([]);
      }
      for (const [index, note] of paths.entries())
        for (const [line, target] of before[index]) {
          if (!target) continue;
          const [was, is] = [texts[index], brain.text(note).split('\n')].map(
            (all) => all[line - 1],
          );
          if (now[index].get(line) === moved(target)) {
            seen[was === is ? 'kept' : 'rewritten']++;
            continue;
          }
          const byFork = who === 'fork';
          const isNamed =
            warnings.some((text) => text.startsWith(`${note}, line ${line}:`)) ||
            warnings.some((text) => text.startsWith(`The link in ${note} is not`)) ||
            // A fork cannot be told of a hidden note, and sees the line that it changes.
            (byFork && isHidden(note) && warnings.some((text) => text.includes(`to ${from},`))) ||
            (byFork &&
              isHidden(target) &&
              was !== is &&
              JSON.stringify(review.diffs).includes(JSON.stringify(`+${is}`).slice(1, -1)));
          expect(
            isNamed,
            `${who}: ${from} → ${to}; ${note}: ${was} → ${is}, was ${target}, is ${now[index].get(line)}`,
          ).toBe(true);
          seen.named++;
        }
    }
    await brain.engine.close();
  }
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(5);
}, 120_000);
