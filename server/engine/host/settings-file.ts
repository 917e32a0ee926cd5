import { unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { signal, type Signal } from '@preact/signals-core';
import { z } from 'zod';
import { warning } from '@/lib/brain/documents';
import type { Host, HostChange } from '@/lib/brain/host';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { NO_RULES, withRules } from '@/lib/contract/project-rules';
import {
  DEFAULT_SETTINGS,
  ollamaUrlSchema,
  settingsSchema,
  type Settings,
} from '@/lib/contract/settings';
import { requireRepository } from '@/server/git/repository';
import { suggestRules } from '@/server/git/suggested-rules';
import { catalogueOf } from '@/server/installed/catalogues';
import type { Store } from '@/server/store/store';
import { readJson } from '@/server/system/read-file';
import { replaceJson } from '@/server/system/replace-file';
import { requireFolder } from '@/server/system/require-folder';

/** Loose, so that saving keeps the choices that a newer Cosmos has added. */
const fileSchema = settingsSchema
  .extend({
    version: z.literal(1),
    ollama: ollamaUrlSchema.nullable().default(null),
  })
  .loose();

const POLL_MS = 200;

/** The saved settings of one copy of a brain, with the command line's flags on top. */
export class SettingsFile {
  readonly host: Signal<Host>;
  private readonly path: string;
  private tests: Host['tests'];

  constructor(
    copyFolder: string,
    private readonly store: Store,
    private readonly flags: Partial<Settings>,
    private suggested: Host['suggested'],
  ) {
    this.path = join(copyFolder, 'settings.json');
    this.host = signal(this.load());
    // Another server may save, and the file may not exist yet, which rules out a system watch.
    watchFile(this.path, { interval: POLL_MS, persistent: false }, this.reload);
  }

  close(): void {
    unwatchFile(this.path, this.reload);
  }

  change(settings: Partial<Settings>): void {
    // Refuses a language that has no catalogue.
    catalogueOf(settings.telegram?.language);
    const folder = settings.transcriptsFolder && requireFolder(settings.transcriptsFolder);
    const located = folder && {
      transcriptsFolder: folder,
      transcripts: settings.transcripts && folder,
    };
    this.save(() => ({ ...settings, ...located }));
  }

  changeProject({ name, folder, ...given }: NonNullable<HostChange['project']>): void {
    const repository = folder ? requireRepository(folder) : undefined;
    this.save(({ projects, projectRules } = DEFAULT_SETTINGS) => {
      const before = new Map(Object.entries(projectRules)).get(name);
      const rules = Object.keys(given).length > 0 ? withRules(before ?? NO_RULES, given) : before;
      return {
        projects: folder === undefined ? projects : { ...projects, [name]: repository },
        projectRules: { ...projectRules, [name]: folder === null ? undefined : rules },
      };
    });
  }

  noteTest({ project, ...test }: NonNullable<HostChange['test']>): void {
    this.tests = new Map(this.tests).set(project, test);
    this.reload();
  }

  suggest(suggested: Host['suggested']): void {
    this.suggested = suggested;
    this.reload();
  }

  /** The transaction keeps other processes from saving between the read and the write. */
  private save(changes: (saved?: Settings) => object): void {
    this.store.archive.transaction(() => {
      const saved = readJson(this.path, fileSchema);
      if (saved === null) throw new Refusal('invalid', this.unreadable);
      replaceJson(this.path, { version: 1, ...saved, ...changes(saved) });
    });
    this.reload();
  }

  private readonly reload = (): void => {
    const host = this.load();
    if (!isDeepStrictEqual(host, this.host.peek())) this.host.value = host;
  };

  private get unreadable(): Text {
    return say('engine.settings-damaged', { path: this.path });
  }

  private load(): Host {
    const { suggested } = this;
    const { projects: flagged = {} } = this.flags;
    const flags = { ...this.flags, projects: undefined };
    const file = readJson(this.path, fileSchema);
    const saved = suggested && file;
    const byFlag = settingsSchema.keyof().options.filter((name) => flags[name] !== undefined);
    const fixed = Object.fromEntries(byFlag.map((name) => [name, flags[name]]));
    return {
      settings: settingsSchema.parse({
        // The one saved choice that holds in a `cosmos mcp` too.
        agentsSearchSessions: file?.agentsSearchSessions,
        ...saved,
        ...fixed,
        projects: { ...saved?.projects, ...flagged },
      }),
      byFlag,
      projectsByFlag: Object.keys(flagged),
      suggested,
      suggestRules,
      tests: this.tests,
      trouble: saved === null ? warning('settings_unreadable', this.unreadable) : undefined,
    };
  }
}
