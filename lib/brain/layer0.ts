import { textAt } from '@/lib/base/yaml/tree';
import { say, type Text } from '@/lib/contract/message';
import { derive } from './derive';
import { documentOf, sectionsOf } from './documents';

export const CONSTITUTION = 'brain-constitution.md';

/** Only these leave the constitution, and only with a value of the expected shape. */
const TOGGLES = {
  multi_agent: /enabled|disabled/,
  degradation: /auto|manual/,
  cold_start_kpi: /\d+ ?(?:min|s)/,
  layer0_halt: /true|false/,
  boot_warn_on_drift: /true|false/,
};

export function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((version) => (version.match(/\d+/g) ?? []).map(Number));
  const differences = [0, 1, 2, 3].map((index) => (left?.[index] ?? 0) - (right?.[index] ?? 0));
  return differences.find(Boolean) ?? 0;
}

export const readLayer0 = derive((brain) => {
  const file = brain.file(CONSTITUTION);
  const text = file?.text ?? '';
  // The front matter is often left behind when the banner under it is raised.
  const stated = [
    file && textAt(documentOf(file).root, 'version'),
    /VERSION\W{1,8}v?(\d+(?:\.\d+)+)/.exec(text)?.[1],
  ];
  const version = stated
    .flatMap((each) => /\d+(\.\d+)*/.exec(each ?? '')?.[0] ?? [])
    .sort(compareVersions)
    .at(-1);

  const headings = (file ? sectionsOf(file) : []).flatMap(
    ({ title }) => /^\W*(?:section |article )?(\d+)(?!\.?\d)/i.exec(title)?.[1] ?? [],
  );
  const capitalLines = text.match(/^\d+(?=\. \p{Lu}{4})/gmu) ?? [];
  const present = new Set((headings.length > 0 ? headings : capitalLines).map(Number));
  const required = Array.from(
    { length: compareVersions(version ?? '1.0', '1.1') >= 0 ? 9 : 8 },
    (_, index) => index + 1,
  );
  const missing = required.filter((number) => !present.has(number));

  let cause: Text | undefined;
  if (!file) cause = say('brain.constitution-missing');
  else if (file.problem) cause = say('brain.constitution-unreadable');
  else if (missing.length > 0)
    cause = say('brain.constitution-incomplete', { missing: missing.join(', ') });
  const toggles = Object.entries(TOGGLES).flatMap(([name, shape]) => {
    const value = new RegExp(`^[ \\t]*${name}\\s*:\\s*["']?(${shape.source})\\b`, 'm').exec(
      text,
    )?.[1];
    // The constitution itself says that nothing can turn the halt off.
    return value ? [{ name, value: name === 'layer0_halt' ? 'true' : value }] : [];
  });
  const halt = cause && say('brain.halted', { constitution: CONSTITUTION, cause });
  return { version, halt, toggles };
});
