export function Payload({ label, value }: { label: string; value: unknown }) {
  return (
    <pre
      role="group"
      aria-label={label}
      tabIndex={0}
      className="max-h-64 overflow-auto rounded-md border bg-canvas p-3 font-mono text-xs leading-relaxed wrap-anywhere whitespace-pre-wrap"
    >
      {typeof value === 'string' ? value : JSON.stringify(value, null, 2)}
    </pre>
  );
}
