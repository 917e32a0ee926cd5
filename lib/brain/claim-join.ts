import { isoOrNull, parseTime, SECOND } from '@/lib/base/time';
import type { Brain } from './brain';
import { toClaim, type Claim } from './claim';
import { claimOfSettled, type ClaimSurvey, type SettledClaim } from './claim-files';
import { oncePer } from './derive';
import { FROM_FILE } from './records';
import type { Row } from './row';
import type { Settled } from './shelf';

/** What ordering and counting claims needs. A `Claim` has all of it. */
export type ListedClaim = Pick<
  Claim,
  'id' | 'status' | 'openedAt' | 'closedAt' | 'coldStartPassed'
>;

/** A database may keep a time without its milliseconds. */
function isSameTime(a: number | null | undefined, b: number | undefined): boolean {
  return a !== null && Math.abs((a ?? 0) - (b ?? 0)) < SECOND;
}

/**
 * `brain-db-sync.sh` copies a claim's file into a row, but not its holder, its hand-offs or its
 * expiry. The file still gives what the row lacks.
 */
function withItsFile(alone: Claim, inFile: Claim): Claim {
  const { row, openedAt } = alone;
  // The script copies a time without a zone as it is, and in a row such a time is read as UTC.
  const openings = [inFile.openedAt, parseTime(inFile.row.opened_at, 'utc')];
  // Another opening time means that the id was used again, for another claim.
  if (row[FROM_FILE] || !openings.some((each) => isSameTime(each, openedAt))) return alone;
  const statesLifetime = inFile.row.expires_at ?? inFile.row.ttl_hours;
  const merged: Record<string, string | undefined> = {
    ...inFile.row,
    closed_at: undefined,
    expires_at: (statesLifetime && isoOrNull(inFile.expiresAt)) || undefined,
  };
  for (const name in row) merged[name] = row[name] ?? merged[name];
  return { ...toClaim(merged, undefined), path: inFile.path };
}

const claimOfRow = oncePer((row: Row) => toClaim(row, undefined));

const joinedByRow = new WeakMap<Row, { claim: Claim; inFile: Claim }>();

const NO_SURVEY: ClaimSurvey = { ids: [], savedAt: [], copyOpenedAt: [] };

/** Where each id is in the survey, and the claims that were loaded, by that place. Joins share them. */
const lookupsFor = oncePer(({ ids }: ClaimSurvey) => {
  const places = new Map<string, number>();
  ids.forEach((id, place) => places.set(id, place));
  return { places, loaded: new Array<Claim | undefined>(ids.length) };
});

/**
 * Every claim by id, from the database and the files. The database wins. A row that copies a settled
 * file is listed as it is, and joined to that file only when the whole claim is asked for.
 */
export class ClaimJoin {
  readonly listed: readonly ListedClaim[];
  private readonly claims: Map<string, Claim>;
  private readonly survey: ClaimSurvey;
  private readonly places: Map<string, number>;
  private readonly loaded: (Claim | undefined)[];
  private whole: Claim[] | undefined;

  constructor(
    rows: readonly Row[],
    private readonly inFiles: ReadonlyMap<string, Claim>,
    private readonly settled: Settled<SettledClaim, ClaimSurvey>,
  ) {
    this.survey = settled.survey ?? NO_SURVEY;
    ({ places: this.places, loaded: this.loaded } = lookupsFor(this.survey));
    this.claims = new Map(inFiles);
    for (const row of rows) {
      const alone = claimOfRow(row);
      const place = this.places.get(alone.id);
      this.claims.set(alone.id, this.isUnjoined(alone, place) ? alone : this.joined(alone, place));
    }
    this.survey.ids.forEach((id, place) => {
      const inFile = !this.claims.has(id) && this.inFile(id, place);
      if (inFile) this.claims.set(id, inFile);
    });
    this.listed = [...this.claims.values()];
  }

  has(id: string): boolean {
    return this.claims.has(id);
  }

  get(id: string): Claim | undefined {
    const [claim, place] = [this.claims.get(id), this.places.get(id)];
    return claim && this.isUnjoined(claim, place) ? this.joined(claim, place) : claim;
  }

  values(): readonly Claim[] {
    return (this.whole ??= this.pick(this.listed));
  }

  /** The whole of each of these claims. */
  pick(listed: readonly ListedClaim[]): Claim[] {
    return listed.map(({ id }) => this.get(id)).filter((claim) => claim !== undefined);
  }

  /** The claim that a row of the database stands for, even one that is newer than this join. */
  inRow(row: Row): Claim {
    const alone = claimOfRow(row);
    return this.joined(alone, this.places.get(alone.id));
  }

  /** When the file that holds a claim was last saved. */
  savedAt(id: string, brain: Pick<Brain, 'file'>): number | undefined {
    const [claim, place] = [this.claims.get(id), this.places.get(id)];
    if (!claim) return undefined;
    if (place === undefined) return claim.path ? brain.file(claim.path)?.modifiedAt : undefined;
    return claim.path || this.isUnjoined(claim, place) ? this.survey.savedAt[place] : undefined;
  }

  /** Whether this is a bare row that copies the settled file at `place` in the survey. */
  private isUnjoined({ path, row, openedAt }: Claim, place: number | undefined): boolean {
    if (place === undefined || path || !row.status) return false;
    return isSameTime(this.survey.copyOpenedAt[place], openedAt);
  }

  private joined(alone: Claim, place: number | undefined): Claim {
    const inFile = this.inFile(alone.id, place);
    if (!inFile) return alone;
    let joined = joinedByRow.get(alone.row);
    if (joined?.inFile !== inFile)
      joinedByRow.set(alone.row, (joined = { claim: withItsFile(alone, inFile), inFile }));
    return joined.claim;
  }

  private inFile(id: string, place: number | undefined): Claim | undefined {
    if (place === undefined) return this.inFiles.get(id);
    return (this.loaded[place] ??= this.load(id));
  }

  private load(id: string): Claim | undefined {
    const settled = this.settled.get(id);
    return settled && claimOfSettled(settled);
  }
}
