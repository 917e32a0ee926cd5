import type { Reader } from '@/lib/access/viewer';
import { commitEntries, diskEntries, writeEntries } from './changes';
import { claimEntries } from './claims';
import { decisionNoteEntries, handoffEntries } from './dated-notes';
import type { Entry, Span } from './entry';
import { proposalEntries } from './proposals';
import { runEntries } from './runs';
import { sessionEntries } from './sessions';
import { todoEntries } from './todos';

const SOURCES = [
  sessionEntries,
  claimEntries,
  commitEntries,
  todoEntries,
  handoffEntries,
  runEntries,
  proposalEntries,
  decisionNoteEntries,
  writeEntries,
  diskEntries,
];

/** What happened in a span of time, newest first. Nothing is stored for it: each source keeps its own past. */
export function journalOf(reader: Reader, span: Span): Entry[] {
  return SOURCES.flatMap((source) => source(reader, span)).sort((a, b) => b.at - a.at);
}
