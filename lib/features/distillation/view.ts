import { DISTILLED_FOLDER } from '@/lib/access/classes';
import type { View } from '@/lib/access/feature';
import { mayEdit } from '@/lib/access/policy';
import { onPage, pageOf } from '@/lib/access/view';
import { wordsIn } from '@/lib/base/search/words';
import { maskText } from '@/lib/base/secrets/mask';
import { iso } from '@/lib/base/time';
import { CONFIG_FILE } from '@/lib/brain/config';
import { perFile } from '@/lib/brain/derive';
import { filesIn, sectionsOf } from '@/lib/brain/documents';
import { MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import { tierLimit } from '@/lib/features/gates/tier-limits';
import { matcherOf } from '@/lib/features/search/matcher';
import { distillSettings, formerModel, missingFlags, readsNotes, seenJobs } from './distillation';

const JOBS_SHOWN = 10;

const describeNote = perFile((file) => ({
  path: file.path,
  title: sectionsOf(file)[0]?.title ?? stem(file.path),
  at: iso(file.modifiedAt),
  items: file.text.match(/^- /gm)?.length ?? 0,
}));

const wordsOf = perFile((file) => wordsIn(maskText(file.text)));

export const distillationView: View<'distillation'> = ({ brain, viewer, query }) => {
  const locked = tierLimit(brain, viewer, 'distillation') ?? null;
  const notesHidden = !readsNotes({ brain, viewer });
  const { terms, matches } = matcherOf(query.get('q') ?? '');
  const notes = (locked ? [] : filesIn(brain, DISTILLED_FOLDER, MARKDOWN_FILE))
    .filter((file) => terms.length === 0 || matches(wordsOf(file)))
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
  const page = pageOf(query, notes.length, 25);
  return {
    locked,
    ...distillSettings(brain),
    formerModel: formerModel(brain),
    canSet: !locked && mayEdit(brain, viewer, `${CONFIG_FILE}.yml`),
    missing: missingFlags(brain),
    jobs: locked ? [] : seenJobs({ brain, viewer }).slice(0, JOBS_SHOWN),
    notes: onPage(notes, page).map((file) => describeNote(file)),
    notesHidden,
    page,
  };
};
