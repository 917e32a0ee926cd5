import { PREVIEW_NAME } from '@/lib/contract/connection';
import type { Principal } from '@/lib/contract/principal';

/** `keeper` is the person who serves a brain with `kerneluser: false`. */
export const principals = {
  owner: { kind: 'owner' },
  fork: { kind: 'fork', name: 'sam' },
  preview: { kind: 'fork', name: PREVIEW_NAME, previewTier: 'free' },
  keeper: { kind: 'owner' },
  worker: { kind: 'agent', name: 'ada' },
  bystander: { kind: 'agent', name: 'bob' },
  runner: { kind: 'runner' },
} satisfies Record<string, Principal>;

export type Who = keyof typeof principals;

const agents: Who[] = ['worker', 'bystander', 'runner'];
const forks: Who[] = ['fork', 'preview', 'keeper'];

/** Who may read a text. The runner summarises briefings, so it reads what they quote. */
const audiences = {
  secret: [],
  kernel: agents,
  private: ['owner', ...agents],
  public: ['owner', ...forks, ...agents],
  hiddenTask: ['owner', 'worker', 'runner'],
  openTask: ['owner', ...forks, 'worker', 'runner'],
  workspace: ['owner', ...forks, 'worker'],
  distilled: ['owner', 'keeper', ...agents],
  instance: ['owner', 'keeper', ...agents],
  life: ['owner', 'keeper'],
  session: ['owner', 'keeper'],
  repository: ['owner', 'keeper', 'runner'],
  ownerBact: ['owner', 'keeper'],
  ownerBriefing: ['owner', 'runner'],
  forkOnly: ['fork'],
} satisfies Record<string, Who[]>;

export interface Marker {
  /** Such as `private: claim file notes`. */
  label: string;
  audience: Who[];
  /** False for a field that is stored, and that no view has to show. */
  served: boolean;
}

/** Everything that was planted, by its text. */
export const markers = new Map<string, Marker>();
const texts = new Map<string, string>();

export const markersIn = (text: string) => new Set(text.toLowerCase().match(/zz[a-z]+\d+zz/g));

function markersFor(served: boolean) {
  const entries = Object.entries(audiences).map(([name, audience]) => [
    name,
    (place: string) => {
      const label = `${name}: ${place}`;
      // One short word survives slugs and changes of case, and is never the start of another.
      const text = texts.get(label) ?? `zz${name.toLowerCase()}${texts.size}zz`;
      texts.set(label, text);
      markers.set(text, { label, audience, served });
      return text;
    },
  ]);
  return Object.fromEntries(entries) as Record<keyof typeof audiences, (place: string) => string>;
}

/** `mark.private('claim story')` is a word that must reach its audience, and nobody else. */
export const mark = markersFor(true);

/** The same, for a word that need not reach anybody. */
export const stored = markersFor(false);

/** A record with a marker of its own in each of these fields. */
export function fields(marker: (place: string) => string, record: string, names: string) {
  return Object.fromEntries(names.split(' ').map((name) => [name, marker(`${record} ${name}`)]));
}
