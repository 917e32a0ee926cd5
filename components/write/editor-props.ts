import type { ShownDiagnostic } from '@/lib/contract/common';

export interface TextRange {
  from: number;
  to: number;
}

export interface CodeEditorProps {
  label: string;
  /** With LF line ends. */
  value: string;
  onChange(value: string): void;
  /** Its extension says how it is highlighted. */
  path: string;
  diagnostics?: readonly ShownDiagnostic[];
  /** The whole lines of a text that cannot be edited. Keep the function's identity stable. */
  lockedRanges?(text: string): TextRange[];
  readOnly?: boolean;
  autoFocus?: boolean;
  /** Leaves room for something below that needs attention. */
  short?: boolean;
}
