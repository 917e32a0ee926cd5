import { FolderKanban, Play, Radio, Search } from 'lucide-react';
import { placeParam, saidResultHref } from '@/components/notes/place';
import { dotted } from '@/components/ui/figures';
import { simplify } from '@/lib/base/text/spelling';
import { projectHref, sessionHref, workflowHref } from '@/lib/client/hrefs';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import { locale, t } from '@/lib/client/words';
import type { SearchResult } from '@/lib/contract/views/search';
import { useCommands, type Command } from './commands';
import { panelsFor } from './panels';
import { resultKinds } from './result-kinds';

const SEARCH_LENGTH = 200;
const RESULTS = 20;
const OF_ONE_KIND = 5;
const SESSIONS_SEARCHED = 100;

export type Entry = Command & {
  key: string;
  kind: string;
  detail?: string;
  heading?: string;
  marks?: string[];
  status?: SearchResult['status'];
};

function resultEntry(result: SearchResult): Entry {
  const { kind, id, path, title, excerpt, status, heading, marks, project, at } = result;
  const { icon, label, href } = resultKinds[kind];
  return {
    key: `${kind}:${encodeURIComponent(id)}`,
    icon,
    title,
    kind: label,
    detail: excerpt || (path ?? undefined),
    heading:
      heading ??
      dotted(project, at && new Date(at).toLocaleDateString(locale, { dateStyle: 'medium' })),
    marks,
    status,
    ...(href
      ? { href: saidResultHref(result) ?? href(id) }
      : {
          run: () =>
            setQueryParams(
              { file: path ?? id, fileHeading: null, filePassage: placeParam(result) },
              { push: true },
            ),
        }),
  };
}

/** What the palette lists for a text: everything, or only the workflows that can be run. */
export function usePaletteEntries(text: string, asking: 'workflow' | undefined) {
  const params =
    text && !asking ? { q: text.slice(0, SEARCH_LENGTH).toWellFormed(), limit: RESULTS } : null;
  const { data: found, error } = useView('search', params, { keepPrevious: true });
  const searching = useView('search', params).data === undefined && !error && params !== null;
  const overview = useView('overview').data;
  const commands = useCommands();
  const projects = useView('projects').data?.projects ?? [];
  const live = useView('live', overview?.liveSessions ? { limit: SESSIONS_SEARCHED } : null).data;
  const board = useView('ambient', asking ? { limit: 1 } : null).data;

  const words = text.split(/\s+/).map(simplify);
  const matches = ({ title, detail = '' }: Entry) =>
    words.every((word) => simplify(`${title} ${detail}`).includes(word));

  if (asking) {
    const entries = (board?.workflows ?? [])
      .filter(({ status }) => status === 'ready')
      .map(({ id, name, description }): Entry => {
        const href = `${workflowHref(id)}&start=${encodeURIComponent(id)}`;
        const detail = description ?? undefined;
        return { key: href, icon: Play, title: name, kind: t('shell.workflow'), detail, href };
      });
    return { entries: entries.filter(matches), found: undefined, searching: false };
  }

  const panels = panelsFor(overview).map(({ href, icon, label }): Entry => ({
    key: href,
    icon,
    title: label,
    kind: t('shell.panel'),
    href,
  }));
  const actions = commands.map((each): Entry => ({
    ...each,
    key: each.title,
    kind: t('shell.command'),
  }));
  if (!text) return { entries: [...actions, ...panels], found: undefined, searching };

  const projectEntries = projects.map(({ id }): Entry => {
    const href = projectHref(id);
    return { key: href, icon: FolderKanban, title: id, kind: t('shell.project'), href };
  });
  const sessionEntries = (live?.sessions ?? []).map(({ id, title, project }): Entry => {
    const [href, detail] = [sessionHref(id), project ?? undefined];
    return { key: href, icon: Radio, title, kind: t('shell.session'), detail, href };
  });
  // Several words may be a task. It comes second, so Enter still opens the best match.
  const asTask = actions
    .filter((each) => 'task' in each && words.length > 1 && !matches(each))
    .map((each) => ({ ...each, task: text, detail: t('give.as-task'), kind: t('give.shortcut') }));
  const asQuestion = actions
    .filter((each) => 'question' in each && words.length > 1 && !matches(each))
    .map((each) => ({ ...each, question: text, detail: t('ask.as-question') }));
  const inNotes: Entry = {
    key: 'all-results',
    icon: Search,
    title: t('search.open-in-notes'),
    kind: t('shell.panel'),
    href: `/notes?${new URLSearchParams({ q: text })}`,
  };
  const isExact = ({ title }: Entry) => Number(simplify(title) === simplify(text));
  const entries = [
    ...[...panels, ...actions].filter(matches),
    ...projectEntries.filter(matches).slice(0, OF_ONE_KIND),
    ...(found?.results ?? []).slice(0, OF_ONE_KIND).map(resultEntry),
    ...sessionEntries
      .filter(matches)
      .filter(({ key }) => !found?.results.some(({ id }) => key.endsWith(`=${id}`)))
      .slice(0, OF_ONE_KIND),
    ...(found?.results ?? []).slice(OF_ONE_KIND).map(resultEntry),
  ].sort((a, b) => isExact(b) - isExact(a));
  entries.splice(1, 0, ...asTask, ...asQuestion);
  if (found?.results.length) entries.push(inNotes);
  return { entries, found, searching, error };
}
