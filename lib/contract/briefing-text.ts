import type { Briefing } from './views/briefings';

export function briefingText(sections: Briefing['sections']): string {
  return sections
    .map(({ title, lines }) => [title, ...lines.map((line) => `- ${line}`)].join('\n'))
    .join('\n\n');
}
