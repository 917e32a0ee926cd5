import { groupBy } from '@/lib/base/lists';
import { plural } from '@/lib/base/text/lines';
import type { Finding, Health } from '@/lib/contract/views/health';

const marks = { error: 'FAIL', warning: 'WARN', info: 'NOTE' };

const figure = (count: number) => count.toLocaleString('en');

/** Names and messages come from the brain's files, which must not drive the terminal. */
const printable = (line: string) => line.replace(/\p{Cc}/gu, ' ');

function facts({ layer0, alwaysLines, always, drift, coldStarts, toggles, suspended }: Health) {
  const starts = coldStarts.passed + coldStarts.failed;
  const rows = {
    'Layer 0': layer0.problem ?? `complete${layer0.version ? `, version ${layer0.version}` : ''}`,
    'Always loaded': `${plural(alwaysLines, 'line')} (target ${figure(always.target)}, limit ${figure(always.limit)})`,
    Drift:
      drift.count > 0 || drift.hasManifest ? plural(drift.count, 'difference') : 'no manifest.yml',
    'Cold starts': starts > 0 ? `${coldStarts.passed} of ${starts} passed` : 'none recorded',
    Toggles: toggles.map(({ name, value }) => `${name}=${value}`).join(', '),
    Suspended: suspended.map(({ agent }) => agent).join(', '),
  };
  return Object.entries(rows)
    .filter(([, value]) => value)
    .map(([name, value]) => `  ${name.padEnd(15)}${value}`);
}

function findingLine({ path, line, message }: Finding) {
  return path ? `  ${[path, line].filter(Boolean).join(':')}  ${message}` : `  ${message}`;
}

function openLines(finding: Finding): string[] {
  const { onDisk, acceptance } = finding;
  return [
    findingLine(finding),
    ...(acceptance ? [`      Worse than when it was accepted: ${acceptance.reason}`] : []),
    ...(onDisk ? [`      ${onDisk.text}`] : []),
    ...(onDisk?.copy ? [`        ${onDisk.copy}`] : []),
  ];
}

/** Findings that were accepted together share one line for the reason. */
function acceptedLines(findings: Finding[]): string[] {
  const byReason = groupBy(
    findings,
    ({ acceptance }) => `      Accepted on ${acceptance?.at.slice(0, 10)}: ${acceptance?.reason}`,
  );
  return [...byReason].flatMap(([reason, each]) => [reason, ...each.map(findingLine)]);
}

function verdict({ halted, findings }: Health) {
  if (halted) return 'Halted: nothing boots, writes or runs until Layer 0 is restored.';
  const count = (severity: Finding['severity']) =>
    findings.filter((finding) => finding.severity === severity).length;
  return `${plural(count('error'), 'failure')}, ${plural(count('warning'), 'warning')}, ${plural(count('info'), 'note')}.`;
}

export function doctorReport(dir: string, health: Health, acceptedFindings: Finding[]): string {
  const groups = health.groups.flatMap(({ code, severity, title, why, count }) => [
    `${marks[severity]}  ${title} (${figure(count)})`,
    `      ${why}`,
    ...health.findings.filter((finding) => finding.code === code).flatMap(openLines),
    '',
  ]);
  const accepted = health.accepted.flatMap(({ code, title, count }) => [
    `ACCEPTED  ${title} (${figure(count)})`,
    ...acceptedLines(acceptedFindings.filter((finding) => finding.code === code)),
    '',
  ]);
  return [`Health of ${dir}`, '', ...facts(health), '', ...groups, ...accepted, verdict(health)]
    .map(printable)
    .join('\n');
}
