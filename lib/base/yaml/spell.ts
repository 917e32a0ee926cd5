import type { YamlScalar } from './tree';

export type Scalar = string | number | boolean | null;

const SAFE_PLAIN = /^[\p{L}_][\p{L}\p{M}\p{N}_./#+-]*(?: [\p{L}\p{N}_./+-]+)*$/u;
const RESERVED = /^(true|false|null|yes|no|on|off|y|n)$/i;

/** A value as YAML text that is safe in a block or in brackets, in `style` where that can hold it. */
export function spell(value: Scalar, style: YamlScalar['style'] = 'plain'): string {
  if (typeof value !== 'string') return String(value);
  if (style === 'single' && !/[\n\r]/.test(value)) return `'${value.replaceAll("'", "''")}'`;
  const plain = style !== 'double' && SAFE_PLAIN.test(value) && !RESERVED.test(value);
  return plain ? value : JSON.stringify(value);
}

export function spellList(values: readonly Scalar[]): string {
  return `[${values.map((value) => spell(value)).join(', ')}]`;
}
