const reveal = (line: HTMLElement | null) => line?.scrollIntoView({ block: 'nearest' });

/** Marks the top of its parent. It takes no room, so nothing shifts under the pointer. */
export function DropLine({ follow }: { follow?: boolean }) {
  return (
    <span
      ref={follow ? reveal : undefined}
      className="absolute inset-x-2 -top-px h-0.5 scroll-mt-52 scroll-mb-28 rounded bg-accent"
    />
  );
}
