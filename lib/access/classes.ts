import { memoize } from '@/lib/base/memoize';
import { originalOf } from '@/lib/brain/copies';
import { canonical } from '@/lib/brain/paths';

export type PathClass =
  | 'secret'
  | 'ledger'
  | 'kernel'
  | 'protocol'
  | 'gates'
  | 'oversight'
  | 'instance'
  | 'bulletin'
  | 'focus'
  | 'state'
  | 'notes'
  | 'personal'
  /** One of the owner's decision records, unless it is marked `scope: kernel`. */
  | 'decision'
  /** A soul, its journal and BYAN's files, which change only through actions. */
  | 'soul'
  /** The owner's own additions to the programme, in CORTEX 3. */
  | 'own'
  /** The owner's private life, which not even an agent reads. */
  | 'private'
  /** A note in a folder that `NIVEAUX.yml` does not list. */
  | 'unlisted'
  | 'other';

export const DISTILLED_FOLDER = 'progression/distilled';

const SECRET_NAMES = [
  /mysecrets[^/]*/,
  /\.env[^/]*/,
  /[^/]*\.(env|pem|key|p12|pfx|ppk|jks|keystore|kdbx|gpg)/,
  /id_(rsa|dsa|ecdsa|ed25519)[^/]*/,
  /\.(git|cosmos|ssh|gnupg|aws|netrc|npmrc|git-credentials|mcp\.json)/,
  /brain-(secrets|db-backup)/,
  // With the backups that editors leave beside it, but not the published example.
  /[^/]*brain-compose\.local(?!\.ya?ml\.example$)[^/]*/,
  /brain\.db[^/]*/,
];

const SECRET = new RegExp(`(^|/)(${SECRET_NAMES.map((name) => name.source).join('|')})(/|$)`);

/** First match wins, so the most specific paths come first. */
const RULES: [RegExp, PathClass][] = [
  [SECRET, 'secret'],
  [/^(ambient\/(runs|ledger)|proposals|progression\/bact)(\/|$)/, 'ledger'],
  [/^profil\/(routing\.ya?ml|session-footprint\.md)$/, 'instance'],
  [/^profil\/((capital|objectifs)\.md$|identity(\/|$))/, 'personal'],
  [/^profil\/decisions\/.+\.md$/, 'decision'],
  [/^vie(\/|$)/, 'private'],
  [/^(noyau|instance)\/agents\/.*(?<!\.complement)\.md$/, 'protocol'],
  [/^instance(\/|$)/, 'own'],
  [/^(kernel|paths|claude|brain-constitution)\.md$/, 'kernel'],
  [/^(scripts|brain-engine|profil|noyau)(\/|$)/, 'kernel'],
  // A bin does not say which folder a file came from, so it may hold any.
  [/^\.trash[^/]*(\/|$)/, 'kernel'],
  [/^agents(\/|$)/, 'protocol'],
  [/^brain-compose\.ya?ml$/, 'gates'],
  [/^ambient\/[^/]+\.ya?ml$/, 'oversight'],
  [/^(contexts|workflows)(\/|$)/, 'instance'],
  [/^(brain\/)?now\.md$/, 'bulletin'],
  [/^(focus|brain\/cap)\.md$/, 'focus'],
  [/^(brain-index\.md$|(claims|locks)(\/|$))/, 'state'],
  [/^(projets|todo|wiki|workspace|handoffs|metabolism|docs)(\/|$)/, 'notes'],
  [/^(_byan(\/|$)|agent-memory\/.+\/soul(-memory)?\.md$)/, 'soul'],
  [/^(progression|agent-memory)(\/|$)/, 'personal'],
];

/** A copy of a file of these classes is as well guarded as the file. */
const GUARDED: PathClass[] = [
  'secret',
  'ledger',
  'kernel',
  'protocol',
  'gates',
  'personal',
  'decision',
  'soul',
  'own',
  'private',
];

function classByRules(path: string): PathClass {
  const name = canonical(path);
  return RULES.find(([pattern]) => pattern.test(name))?.[1] ?? 'other';
}

/** The class of a normalised path by its name alone. */
export const classOfName = memoize((path): PathClass => {
  const [own, original] = [classByRules(path), classByRules(originalOf(canonical(path)))];
  return own !== 'secret' && GUARDED.includes(original) ? original : own;
});
