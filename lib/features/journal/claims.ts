import { pageLink } from '@/lib/access/notice';
import type { Reader } from '@/lib/access/viewer';
import { parseJson } from '@/lib/base/json/parse';
import type { Brain } from '@/lib/brain/brain';
import { hasEnded, splitScope, type Claim } from '@/lib/brain/claim';
import { normalizePath } from '@/lib/brain/paths';
import { generationOf } from '@/lib/brain/public-facts';
import { say } from '@/lib/contract/message';
import { findProject } from '@/lib/features/projects/projects';
import { isWithin, noteLink, projectNamed, projectOfPaths, type Entry, type Span } from './entry';

const MOST_DELIVERABLES = 12;

/** CORTEX stores them as a JSON list, as a list of paths, or as a sentence. */
function deliverablesOf(brain: Brain, { row }: Claim): Entry['deliverables'] {
  const given = row.deliverables ?? '';
  const [json, parts] = [parseJson(given), splitScope(given)];
  const isList = parts.every((part) => !/\s/.test(part) || brain.file(part));
  const texts = Array.isArray(json)
    ? json.map((item) => (typeof item === 'string' ? item : JSON.stringify(item)))
    : isList
      ? parts
      : given.split(/[\n;]/).flatMap((line) => line.trim() || []);
  return texts.slice(0, MOST_DELIVERABLES).map((text) => {
    const file = brain.file(normalizePath(text) ?? '');
    return { text, link: file ? noteLink(file.path) : null };
  });
}

function projectOf(brain: Brain, { row, scope }: Claim): string | undefined {
  const labelled = generationOf(brain).scopesAreLabels ? row.scope?.split('/')[1] : row.scope;
  return (
    projectNamed(brain, row.project) ??
    projectOfPaths(brain, scope) ??
    findProject(brain, labelled)?.id
  );
}

/** A claim shows when it ends, and when it opens if it outlasts the span. */
export function claimEntries({ brain }: Reader, span: Span): Entry[] {
  const claims = brain.claims().find({ by: 'span', from: span.from, to: span.to });
  return [...claims].flatMap((claim): Entry[] => {
    const ended = hasEnded(claim) && isWithin(span, claim.changedAt);
    const at = ended ? claim.changedAt : claim.openedAt;
    if (!isWithin(span, at)) return [];
    const { id, row, scope, hidden, status } = claim;
    const title = row.story_angle || row.intention || scope.join(', ') || id;
    const entry: Entry = {
      id: `claim:${id}`,
      kind: 'claim',
      at,
      text: hidden ? say('journal.hidden-work') : title,
      project: projectOf(brain, claim),
      status: 'opened',
      by: hidden ? undefined : row.agent,
      link: pageLink('/state', 'claim', id),
    };
    if (!ended) return [entry];
    return [
      {
        ...entry,
        status: status === 'failed' ? 'failed' : 'closed',
        detail: [...new Set([row.result_status, row.result].filter(Boolean))].join(' · '),
        deliverables: deliverablesOf(brain, claim),
      },
    ];
  });
}
