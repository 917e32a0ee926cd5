import { derive } from './derive';
import { yamlFile } from './documents';

/** All that differs between CORTEX's generations. Other code asks this, and never a version. */
export interface Generation {
  name: '0.9' | '3';
  /** The agents' `ipc` lists say who may send what to whom, and are not only a drawing. */
  ipcIsMatrix: boolean;
  /** Manifests come with the programme. The owner adds to one in its complement, and changes none. */
  manifestsAreShipped: boolean;
  /** The first of these that exists boots when no session is named. */
  defaultSessions: readonly string[];
  /** The first of these that exists is the focus. */
  focusFiles: readonly string[];
  /** Every boot loads `now.md`, whatever its manifest lists. */
  bootsWithNow: boolean;
  /** Files that a manifest may list before they exist. */
  optionalEntries: readonly string[];
  /** A claim's scope is a label such as `work/shop`, and not a list of paths. */
  scopesAreLabels: boolean;
  /** Claims are kept in a database and never in files, even before the database has been made. */
  claimsNeedDatabase: boolean;
  /** A claim lasts as long as its session type's manifest says. */
  claimsLastByType: boolean;
  /** The ids that CORTEX's scripts take for a claim. */
  claimIds: RegExp;
  /** The column that says how a claim ended. */
  claimResultColumn: string;
  /** A new to-do is a file of the project's backlog, and not a line in `todo/`. */
  todosAreFiles: boolean;
  /** It has `brain doctor`, whose rules Health checks too where Cosmos's writes bear on them. */
  hasOwnDoctor: boolean;
}

const FIRST: Generation = {
  name: '0.9',
  ipcIsMatrix: true,
  manifestsAreShipped: false,
  defaultSessions: ['navigate', 'work'],
  focusFiles: ['focus.md'],
  bootsWithNow: true,
  optionalEntries: [],
  scopesAreLabels: false,
  claimsNeedDatabase: false,
  claimsLastByType: false,
  claimIds: /./,
  claimResultColumn: 'result_status',
  todosAreFiles: false,
  hasOwnDoctor: false,
};

const THIRD: Generation = {
  name: '3',
  ipcIsMatrix: false,
  manifestsAreShipped: true,
  defaultSessions: ['explore', 'work'],
  focusFiles: ['brain/cap.md', 'focus.instantane.md', 'focus.md'],
  bootsWithNow: false,
  optionalEntries: ['handoffs/LATEST.md'],
  scopesAreLabels: true,
  claimsNeedDatabase: true,
  claimsLastByType: true,
  claimIds: /^sess-[0-9A-Za-z][\w.-]*$/,
  claimResultColumn: 'result',
  todosAreFiles: true,
  hasOwnDoctor: true,
};

export const LEVELS_FILE = 'NIVEAUX';

/** Told by the layout, since CORTEX's version numbers have not always gone up. */
export const readGeneration = derive((brain) =>
  yamlFile(brain, LEVELS_FILE) || brain.hasFolder('noyau') ? THIRD : FIRST,
);
