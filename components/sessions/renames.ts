/** A session under one of its names. */
export interface SessionName {
  id: string;
  path: string;
  revision: string;
}

/** A session that was renamed in this tab. An undo can give it back any of its other names. */
export interface Renamed {
  /** The name that its drafts are kept under. */
  current: SessionName;
  others: SessionName[];
}

/** Notes the new name. The drafts stay where they are until the list of sessions shows it. */
export function withRename(known: Renamed[], from: SessionName, to: SessionName): Renamed[] {
  const earlier = known.find(({ current }) => current.id === from.id);
  const others = [to, ...(earlier?.others ?? []).filter(({ id }) => id !== to.id)];
  return [...known.filter((each) => each !== earlier), { current: from, others }];
}

/** The name that a session has now, if it has lost the one that its drafts are under. */
export function newNameOf({ current, others }: Renamed, ids: string[]): SessionName | undefined {
  return ids.includes(current.id) ? undefined : others.find(({ id }) => ids.includes(id));
}

export function afterListing(renamed: Renamed, ids: string[]): Renamed {
  const { current, others } = renamed;
  const next = newNameOf(renamed, ids);
  const names = next ? [current, ...others] : others;
  // A name that is listed beside the session's own now belongs to another session.
  return { current: next ?? current, others: names.filter(({ id }) => !ids.includes(id)) };
}
