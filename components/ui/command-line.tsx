import { CopyButton } from '@/components/ui/copy-button';

export function CommandLine({ command, label }: { command: string; label: string }) {
  return (
    <div className="flex items-center gap-2 rounded-md border bg-canvas py-1 pr-1 pl-3 text-left">
      <code className="min-w-0 flex-1 py-1 font-mono text-xs wrap-anywhere">
        {/* A browser would break a line inside --resume. */}
        {command.split(/( )/).map((word, index) =>
          word === ' ' ? (
            word
          ) : (
            <span key={index} className="inline-block">
              {word}
            </span>
          ),
        )}
      </code>
      <CopyButton text={command} label={label} />
    </div>
  );
}
