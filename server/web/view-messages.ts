import { diffJson } from '@/lib/base/json/diff';
import type { ServerMessage } from '@/lib/contract/socket';
import type { Snapshot } from '@/lib/mcp/view-watch';

type View = Extract<Snapshot, { ok: true }>;

/** The sockets of one principal get the same snapshots, so they share this work. */
const values = new WeakMap<View, unknown>();
const patchesFrom = new WeakMap<View, { to: View; text: string }>();

function valueOf(view: View): unknown {
  if (!values.has(view)) values.set(view, JSON.parse(view.text));
  return values.get(view);
}

function patchText(from: View, to: View): string {
  const known = patchesFrom.get(from);
  if (known?.to === to) return known.text;
  const patch = diffJson(valueOf(from), valueOf(to));
  const text = patch ? JSON.stringify(patch) : `{"to":${to.text}}`;
  patchesFrom.set(from, { to, text });
  return text;
}

/**
 * Turns each snapshot of one subscription into its message. A patch is made from two texts that
 * the socket may have whole, so it tells nothing more than they do.
 */
export function viewMessages(uri: string, patches = false): (snapshot: Snapshot) => string {
  const address = `"uri":${JSON.stringify(uri)}`;
  let sent: Snapshot | undefined;
  return (snapshot) => {
    const before = sent;
    if (patches) sent = snapshot;
    if (!snapshot.ok) {
      const { code, message, lost } = snapshot;
      return JSON.stringify({ type: 'error', uri, code, message, lost } satisfies ServerMessage);
    }
    // The view is JSON already; parsing a large graph just to serialise it again would be waste.
    if (!before?.ok) return `{"type":"view",${address},"data":${snapshot.text}}`;
    return `{"type":"patch",${address},"patch":${patchText(before, snapshot)}}`;
  };
}
