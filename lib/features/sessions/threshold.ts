import { parseTables } from '@/lib/base/markdown/tables';
import { get, keysOf, textAt } from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { documentOf } from '@/lib/brain/documents';
import { parsePercent } from '@/lib/brain/manifest';
import type { Session } from '@/lib/brain/manifests';
import type { Threshold } from '@/lib/contract/views/sessions';

export const FOOTPRINT_FILE = 'profil/session-footprint.md';
const DEFAULT_WINDOW = 200_000;
const DEFAULT_PERCENT = 30;

/** `200000`, `200 000`, `200k` or `1M`. */
function parseWindow(text: string | undefined): number | undefined {
  const [, digits = '', unit] = /^([\d\s,._]+)([km])?/i.exec(text ?? '') ?? [];
  const tokens = unit
    ? Number(digits.replace(',', '.')) * (unit.toLowerCase() === 'k' ? 1e3 : 1e6)
    : Number(digits.replace(/\D/g, ''));
  return tokens >= 1000 && Number.isFinite(tokens) ? tokens : undefined;
}

export function sessionInCell(cell: string): string {
  return cell.replace(/[`*]|session-|\.ya?ml/g, '');
}

export const footprintSettingsOf = derive((brain) => {
  const file = brain.file(FOOTPRINT_FILE);
  const root = file && documentOf(file).root;
  const tabled = parseTables(file?.text ?? '')
    .flat()
    .map(({ cells: [name = '', ...rest] }) => [
      sessionInCell(name),
      rest.find((cell) => cell.includes('%')) ?? rest[0],
    ]);
  const setWindow = parseWindow(textAt(root, 'context_window'));
  const keyed = [...keysOf(get(root, 'sessions'))].map(([name, { node }]) => [name, textAt(node)]);
  return {
    contextWindow: setWindow ?? DEFAULT_WINDOW,
    windowIsSet: setWindow !== undefined,
    warnPercent: parsePercent(textAt(root, 'warn_percent')),
    sessions: new Map(
      [...tabled, ...keyed].map(([name, text]) => [name?.toLowerCase(), parsePercent(text)]),
    ),
  };
});

export function thresholdOf(brain: Brain, session: Session): Threshold {
  const { sessions, warnPercent } = footprintSettingsOf(brain);
  const own = sessions.get(session.id.toLowerCase());
  if (own) return { percent: own, source: 'session' };
  if (warnPercent) return { percent: warnPercent, source: 'all_sessions' };
  if (session.targetPercent) return { percent: session.targetPercent, source: 'manifest' };
  return { percent: DEFAULT_PERCENT, source: 'default' };
}
