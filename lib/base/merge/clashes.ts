import { mergeRegions, type MergeRegion } from './merge';

export type Clash = Extract<MergeRegion, { kind: 'clash' }>;
export type Choice = 'mine' | 'theirs' | 'both';

const clean = (lines: string[]): MergeRegion => ({ kind: 'clean', lines });

/** Where both sides only reworded lines, a line that one side alone changed is no part of the clash. */
function byLine({ base, mine, theirs }: Clash): MergeRegion[] {
  const regions: MergeRegion[] = [];
  for (const [index, was] of base.entries()) {
    const [my = was, their = was] = [mine[index], theirs[index]];
    const last = regions.at(-1);
    if (my === was || their === was || my === their) regions.push(clean([my === was ? their : my]));
    else if (last?.kind === 'clash') {
      last.base.push(was);
      last.mine.push(my);
      last.theirs.push(their);
    } else regions.push({ kind: 'clash', base: [was], mine: [my], theirs: [their] });
  }
  return regions;
}

function narrow(region: MergeRegion): MergeRegion[] {
  if (region.kind === 'clean') return [region];
  const { base, mine, theirs } = region;
  return mine.length === base.length && theirs.length === base.length ? byLine(region) : [region];
}

/** A merge for a person to finish, with each clash as small as it can be made. */
export function regionsOfConflict(base: string, mine: string, theirs: string): MergeRegion[] {
  return mergeRegions(base, mine, theirs).flatMap(narrow);
}

/** Keeping both puts theirs first, as it was written first. */
export function resolveClashes(regions: MergeRegion[], choose: (clash: Clash) => Choice): string {
  return regions
    .flatMap((region) => {
      if (region.kind === 'clean') return region.lines;
      const choice = choose(region);
      return choice === 'both' ? [...region.theirs, ...region.mine] : region[choice];
    })
    .join('\n');
}
