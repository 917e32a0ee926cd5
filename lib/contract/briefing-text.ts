import type { Briefing } from './views/briefings';

export function briefingText(
  sections: Pick<Briefing['sections'][number], 'title' | 'lines'>[],
): string {
  return sections
    .map(({ title, lines }) => [title, ...lines.map((line) => `- ${line}`)].join('\n'))
    .join('\n\n');
}
