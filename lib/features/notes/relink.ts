import { classOfName } from '@/lib/access/classes';
import { mayRead } from '@/lib/access/policy';
import type { Reader } from '@/lib/access/viewer';
import type { Link } from '@/lib/base/markdown/links';
import type { BrainFile } from '@/lib/brain/brain';
import { contains, folderOf, normalizePath } from '@/lib/brain/paths';
import { isGuest } from '@/lib/access/viewer';
import { linkIndexOf, linksIn } from './link-index';
import { besideNote, nameOf, resolveLink, type Targets } from './resolve';
import { relativeTo, respelled, spellingsOf } from './respell';

/** The new path of each file that moves, by its old one. */
export type Moves = ReadonlyMap<string, string>;

/** What a move does to one link. With no field set, the link holds as it is written. */
interface Fate {
  /** How it must be written from now on. */
  target?: string;
  /** No way of writing it leads where it did. */
  lost?: boolean;
  /** It may mean a file that the mover cannot read, and may not reach that file any more. */
  unsure?: boolean;
  /** It led to nothing that the mover can read, and will lead to this file. */
  captor?: string;
}

export interface Relinked {
  /** Each link leads where it did before the move. No other byte changes. */
  text: string;
  /** A link that had to change could not. */
  isBroken: boolean;
  fates: (Fate & { line: number })[];
}

function afterMoves(targets: Targets, moves: Moves): Targets {
  const stays = (path: string | undefined) => !moves.has(path ?? '');
  const arrivals = new Map([...moves.values()].map((to) => [to.normalize(), to]));
  return {
    at: (path) => arrivals.get(path.normalize()) ?? [targets.at(path)].find(stays),
    named: (name) => [
      ...[...targets.named(name)].filter(stays),
      ...[...moves.values()].filter((to) => nameOf(to) === name),
    ],
    titled: (title) => [...(targets.titled?.(title) ?? [])].map((path) => moves.get(path) ?? path),
  };
}

/**
 * Supposes a file at every path that the mover may not read. A link that holds here also holds for
 * the owner, and the answer tells nothing of which hidden files there are.
 */
function withHidden({ brain, viewer }: Reader, targets: Targets): Targets {
  const mayHide = (path: string) => /\.\w{1,8}$/.test(path) && !mayRead(brain, viewer, path);
  return { ...targets, at: (path) => targets.at(path) ?? (mayHide(path) ? path : undefined) };
}

/** Whether a path that leads to no file was written from the top of the brain. */
function isFromTop({ brain }: Reader, note: string, target: string): boolean {
  if (/^(\/|(brain|\$BRAIN_ROOT|<BRAIN_ROOT>)\/)/.test(target)) return true;
  const path = normalizePath(target) ?? '';
  const [first = ''] = path.split('/');
  if (/^\.\.?\//.test(target) || brain.under(besideNote(note, first) ?? '').length > 0)
    return false;
  return classOfName(path) !== 'other' || brain.topLevel().includes(first);
}

/** Gives the function that mends one note's links for these moves. */
export function relinker(reader: Reader, moves: Moves): (note: BrainFile) => Relinked {
  const before = linkIndexOf(reader);
  const after = afterMoves(before, moves);
  const [waryBefore, waryAfter] = [withHidden(reader, before), withHidden(reader, after)];
  // A link that the mover can follow may lead elsewhere only for someone who reads more.
  const [sureBefore, sureAfter] = isGuest(reader.viewer)
    ? [waryBefore, waryAfter]
    : [before, after];
  const moved = (path: string) => moves.get(path) ?? path;

  function fateOfFound(note: string, link: Link, found: string): Fate {
    const [place, wanted] = [moved(note), moved(found)];
    const reaches = (targets: Targets) => (target: string) =>
      resolveLink(targets, place, { ...link, target }) === wanted;
    const isTitle = nameOf(link.target) !== nameOf(found);
    // The old name may live on as the note's title, by which other editors do not find it.
    const isOldName = !isTitle && nameOf(wanted) !== nameOf(found);
    if (!isOldName && reaches(after)(link.target)) {
      const rival = resolveLink(sureBefore, note, link);
      if (reaches(sureAfter)(link.target)) return { unsure: rival !== found };
      // The hidden file that could come first came first before the move too.
      const hasSameRival = rival === resolveLink(sureAfter, place, link);
      const changesSide =
        folderOf(place) !== folderOf(note) &&
        [note, place].some((each) => contains(folderOf(each), found));
      if (hasSameRival && wanted === found && !changesSide) return {};
      // A title or an alias is also the link's text, which a path would replace.
      if (isTitle) return { unsure: true };
    }
    const spellings = spellingsOf(link, place, wanted, found);
    const sure = spellings.find(reaches(sureAfter));
    const target = sure ?? spellings.find(reaches(after));
    return target === undefined ? { lost: true } : { target, unsure: !sure };
  }

  /** A folder, a missing file and a hidden one are all followed by their spelling alone. */
  function fateOfMissing(note: string, link: Link): Fate {
    const { kind, target } = link;
    const place = moved(note);
    const captor = resolveLink(after, place, link);
    if (folderOf(place) === folderOf(note)) return { captor };

    const hidden = resolveLink(waryBefore, note, link);
    const isDisturbed = hidden !== resolveLink(waryAfter, place, link);
    const isDotted = /^\.\.?\//.test(target);
    if (kind !== 'path' && !isDotted) return { captor, unsure: isDisturbed };
    if (isFromTop(reader, note, target))
      return isDisturbed && !target.startsWith('/') ? { captor, unsure: true } : { captor };

    const beside = besideNote(note, target);
    if (!beside) return { captor };
    const isFolder = reader.brain.under(beside).length > 0;
    const unsure = !isDotted && !isFolder && hidden !== undefined;
    // Nothing is beside the note, so the link can only have worked from the top.
    if (unsure && mayRead(reader.brain, reader.viewer, beside)) return { captor, unsure };
    const relative = relativeTo(place, beside) + (target.endsWith('/') ? '/' : '');
    const needsDot = isDotted && !relative.startsWith('../');
    return { target: needsDot ? `./${relative}` : relative, unsure };
  }

  return (note) => {
    const fates = linksIn(note).map((link) => {
      const found = resolveLink(before, note.path, link);
      const fate = found ? fateOfFound(note.path, link, found) : fateOfMissing(note.path, link);
      return { ...fate, link, line: link.line };
    });
    const changes = fates.flatMap(({ link, target }) =>
      target === undefined || target === link.target ? [] : [{ link, target }],
    );
    const { text, isComplete } = respelled(note.text, changes);
    return { text, isBroken: !isComplete || fates.some(({ lost }) => lost), fates };
  };
}
