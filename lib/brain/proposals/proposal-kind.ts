import type { Brain, SqlValue } from '../brain';
import { derive } from '../derive';
import { folderOf, YAML_FILE } from '../paths';
import type { RecordKind } from '../record-kind';
import { searchForms } from '../selected-list';
import { withCorrectedRule } from './corrected-rule';
import {
  ARCHIVE,
  isMeasured,
  MEASURED,
  parseProposal,
  PROPOSALS_FOLDER,
  type Evidence,
  type Proposal,
  type ProposalOutline,
} from './proposal';

/** All that decides who sees a proposal. A `Proposal` has all of it. */
export interface ProposalReach {
  id?: string;
  target?: string;
  evidence: Omit<Evidence, 'text'>[];
  soul?: unknown;
  rule?: unknown;
  removesRule?: unknown;
  decision?: { file?: string };
}

const tally = (row: 'old' | 'new', step: number) =>
  `INSERT INTO proposal_counts VALUES (${row}.reach, ifnull(${row}.outcome, ''), ${step})
     ON CONFLICT DO UPDATE SET count = count + ${step};`;

function outlineOf(proposal: Proposal): ProposalOutline {
  const {
    source: _file,
    diagnostics: _faults,
    observed: _text,
    edit,
    messages,
    ...rest
  } = proposal;
  return {
    ...rest,
    edit: edit && { revision: edit.revision },
    evidence: rest.evidence.map(({ run, step, path }) => ({ run, step, path })),
    messages: { pattern: messages['proposal.pattern'] },
  };
}

export function outlineInRow(brain: Brain, row: { outline: string }): ProposalOutline {
  const outline = JSON.parse(row.outline) as ProposalOutline;
  // JSON has null in place of Infinity.
  return withCorrectedRule(brain, { ...outline, expiresAt: outline.expiresAt ?? Infinity });
}

export const proposalKind: RecordKind = {
  table: 'proposals',
  version: 5,
  // Triggers keep a count for each reach and outcome, so that totals do not go through the rows.
  schema: `CREATE TABLE proposals (id TEXT PRIMARY KEY, path, alias, kind, createdAt, outcome, decidedAt,
      soulSession, words, reach, outline);
    CREATE INDEX proposals_by_creation ON proposals (createdAt DESC, id);
    CREATE INDEX proposals_by_outcome ON proposals (outcome, createdAt DESC, id);
    CREATE INDEX proposals_by_decision ON proposals (decidedAt) WHERE decidedAt IS NOT NULL;
    CREATE INDEX proposals_by_alias ON proposals (alias) WHERE alias IS NOT NULL;
    CREATE INDEX proposals_by_session ON proposals (soulSession) WHERE soulSession IS NOT NULL;
    DROP TABLE IF EXISTS proposal_counts;
    CREATE TABLE proposal_counts (reach, outcome, count, PRIMARY KEY (reach, outcome)) WITHOUT ROWID;
    CREATE TRIGGER proposal_added AFTER INSERT ON proposals BEGIN ${tally('new', 1)} END;
    CREATE TRIGGER proposal_removed AFTER DELETE ON proposals BEGIN ${tally('old', -1)} END;
    CREATE TRIGGER proposal_changed AFTER UPDATE ON proposals BEGIN ${tally('old', -1)} ${tally('new', 1)} END`,
  folders: [PROPOSALS_FOLDER, ARCHIVE],
  names: YAML_FILE,
  read(files) {
    // One in the archive gives way to a namesake.
    const file = files.findLast(({ path }) => folderOf(path) === PROPOSALS_FOLDER) ?? files.at(-1);
    if (!file) return undefined;
    const outline = outlineOf(parseProposal(file));
    const { id, kind, target, createdAt, evidence, soul, decision } = outline;
    // Many proposals have the same, so it is judged once for all of them.
    const reach: ProposalReach = {
      id: isMeasured(id) ? `${MEASURED}-` : undefined,
      target,
      evidence,
      soul: soul && true,
      rule: (outline.rule ?? outline.removesRule) && true,
      decision: decision?.file === undefined ? undefined : { file: decision.file },
    };
    return {
      ...{ path: file.path, alias: outline.alias ?? null, kind, createdAt },
      // Null while it is neither decided nor archived. Its status then depends on the time and its target.
      outcome: decision?.status ?? (outline.archived ? 'expired' : null),
      decidedAt: decision ? (decision.at ?? 0) : null,
      soulSession: soul ? JSON.stringify([soul.agent, soul.session]) : null,
      words: searchForms([id, outline.pattern, target, outline.change]),
      reach: JSON.stringify(reach),
      outline: JSON.stringify(outline),
    };
  },
};

export function proposalsWhere(brain: Brain, where: string, ...values: SqlValue[]): Proposal[] {
  return brain
    .select<{ path: string }>('proposals', `SELECT path FROM proposals WHERE ${where}`, ...values)
    .flatMap(({ path }) => brain.file(path) ?? [])
    .map((file) => withCorrectedRule(brain, parseProposal(file)));
}

export function proposalById(brain: Brain, id: string): Proposal | undefined {
  return proposalsWhere(brain, 'id = ?', id)[0];
}

/** The files are asked too, since one that is not yet in the index must not be written over. */
export function hasProposal(brain: Brain, id: string): boolean {
  return (
    brain.select('proposals', 'SELECT 1 FROM proposals WHERE id = ?', id).length > 0 ||
    (!!brain.indexing() && !!brain.file(`${PROPOSALS_FOLDER}/${id}.yml`))
  );
}

/** Newest first. */
export const undecidedOf = derive((brain) =>
  proposalsWhere(brain, 'outcome IS NULL ORDER BY createdAt DESC, id').filter(
    ({ decision, archived }) => !decision && !archived,
  ),
);

export function soulProposalsIn(brain: Brain, agent: string, session: string): Proposal[] {
  return proposalsWhere(brain, 'soulSession = ?', JSON.stringify([agent, session]));
}
