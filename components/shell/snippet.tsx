import { CopyButton } from '@/components/ui/copy-button';
import { t } from '@/lib/client/words';

export function Snippet({ title, text }: { title: string; text: string }) {
  return (
    <figure aria-label={title} className="rounded-md border bg-canvas">
      <figcaption className="flex items-center justify-between border-b pl-3 text-xs font-medium">
        {title}
        <CopyButton text={text} label={t('shell.copy', { title })} />
      </figcaption>
      <pre className="px-3 py-2 font-mono text-xs leading-relaxed wrap-anywhere whitespace-pre-wrap">
        {text}
      </pre>
    </figure>
  );
}
