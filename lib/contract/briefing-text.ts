import type { Translatable } from './message';
import type { Briefing } from './views/briefings';

/** In the language that the sections were read in. Inside the engine that is English, for a model. */
export function briefingText(
  sections: Pick<Translatable<Briefing>['sections'][number], 'title' | 'lines'>[],
): string {
  return sections
    .map(({ title, lines }) =>
      [String(title), ...lines.map((line) => `- ${String(line)}`)].join('\n'),
    )
    .join('\n\n');
}
