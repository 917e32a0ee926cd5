/** A code span, or a link or an image, whose label is the second group. */
const MARKUP = /`([^`]+)`|!?\[([^[\]]+)\]\([^()\s]*\)/g;

/** One line of Markdown where nothing may be a link, as in a card or beside a box. */
export function Words({ text }: { text: string }) {
  return text.split(MARKUP).map((part, index) =>
    part && index % 3 === 1 ? (
      <code key={index} className="font-mono text-[0.92em]">
        {part}
      </code>
    ) : (
      part
    ),
  );
}
