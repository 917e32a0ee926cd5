import type { z } from 'zod';
import type { Translatable } from '@/lib/contract/message';
import type { Reader } from './viewer';

/** Keeps an answer far below the 10 MiB at which a stdio connection dies. */
export const FULL_TEXT_BUDGET = 2_000_000;

/** A tool that only reads. It answers in Markdown for a model, and in data for a program. */
export interface ReadTool<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodObject = z.ZodObject,
> {
  description: string;
  input: Input;
  output: Output;
  run(reader: Reader, input: z.infer<Input>): { text: string; data: Translatable<z.infer<Output>> };
}

export function readTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: ReadTool<Input, Output>,
): ReadTool<Input, Output> {
  return tool;
}

export function markdownTable(header: string[], rows: string[][]): string {
  const line = (cells: string[]) =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replace(/\s+/g, ' ')).join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows].map(line).join('\n');
}

export function tableSection(title: string, header: string[], rows: string[][]): string {
  // In English: a model reads it.
  return `## ${title}\n\n${rows.length > 0 ? markdownTable(header, rows) : 'None.'}`;
}
