import { slug } from '@/lib/base/text/spelling';
import { t } from '@/lib/client/words';

export interface Heading {
  title: string;
  level: number;
  element: HTMLElement;
}

/** Read from the page, so that the outline has exactly the headings that are shown. */
export function headingsIn(text: HTMLElement): Heading[] {
  return [...text.querySelectorAll<HTMLElement>('h3, h4, h5, h6')].map((element) => ({
    title: element.textContent ?? '',
    level: Number(element.tagName[1]),
    element,
  }));
}

/** Tools disagree on whether punctuation becomes a hyphen in an anchor, so hyphens do not count. */
export function findHeading(headings: Heading[], anchor: string): Heading | undefined {
  const bare = (text: string) => slug(text).replaceAll('-', '');
  return headings.find(({ title }) => bare(title) === bare(anchor));
}

export function showHeading({ element }: Heading): void {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: 'start' });
}

export function Outline({ headings }: { headings: Heading[] }) {
  const top = headings.reduce((least, { level }) => Math.min(least, level), 6);
  return (
    <nav aria-label={t('notes.outline')} className="hidden @2xl:block">
      <h3 className="mb-1 px-2 text-xs font-medium">{t('notes.outline')}</h3>
      <ul className="max-h-[40dvh] overflow-y-auto">
        {headings.map((heading, index) => (
          <li key={index}>
            <button
              type="button"
              title={heading.title}
              onClick={() => showHeading(heading)}
              style={{ paddingLeft: `${0.5 + (heading.level - top) * 0.75}rem` }}
              className="block w-full truncate rounded py-1 pr-2 text-left text-xs text-muted -outline-offset-2 hover:bg-raised hover:text-ink"
            >
              {heading.title}
            </button>
          </li>
        ))}
      </ul>
    </nav>
  );
}
