import { proposalById } from '@/lib/brain/proposals/proposal-kind';
import { shownData } from '../redaction';
import { seesSessions, type Reader } from '../viewer';
import { wholeOf } from '../whole';
import { proposalWords, seesProposal } from './seen-proposals';

/** The latest trial of each proposal, if it has ended and is no example. Newest first, for the host alone. */
export function endedTrials(reader: Reader, most: number) {
  if (!seesSessions(reader.viewer)) return [];
  const brain = wholeOf(reader.brain);
  const sql = `SELECT id, proposal, ended_at AS endedAt, max(started_at) FROM trials
    WHERE json_extract(trial, '$.example') IS NOT 1 GROUP BY proposal
    HAVING endedAt IS NOT NULL ORDER BY endedAt DESC LIMIT ?`;
  const rows = brain.select<{ id: string; proposal: string; endedAt: number }>('trials', sql, most);
  return rows.flatMap(({ id, proposal, endedAt }) => {
    const found = proposalById(brain, proposal);
    if (!found || !seesProposal(brain, reader.viewer, found)) return [];
    const title = proposalWords(brain, proposal, shownData(reader, found.pattern));
    return { id, proposal, endedAt, title };
  });
}
