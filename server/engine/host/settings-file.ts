import { join } from 'node:path';
import { signal, type Signal } from '@preact/signals-core';
import { z } from 'zod';
import { warning } from '@/lib/brain/documents';
import type { Host, HostChange } from '@/lib/brain/host';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { ollamaUrlSchema, settingsSchema, type Settings } from '@/lib/contract/settings';
import { requireRepository } from '@/server/git/repository';
import { catalogueOf } from '@/server/installed/catalogues';
import { Store } from '@/server/store/store';
import { requireFolder } from '../require-folder';
import { readJson, writeJson } from '../stored-json';
import { homeRefusal } from './copy-state';

/** Loose, so that saving keeps the choices that a newer Cosmos has added. */
const fileSchema = settingsSchema
  .extend({
    version: z.literal(1),
    worker: z.literal('claude-code').nullable().default(null),
    ollama: ollamaUrlSchema.nullable().default(null),
  })
  .loose();

/** The saved settings of one copy of a brain, with the command line's flags on top. */
export class SettingsFile {
  readonly host: Signal<Host>;
  private readonly path: string;

  constructor(
    copyFolder: string,
    _store: Store,
    private readonly flags: Partial<Settings>,
    private suggested: Host['suggested'],
  ) {
    this.path = join(copyFolder, 'settings.json');
    this.host = signal(this.load());
  }

  close(): void {}

  change(settings: Partial<Settings>): void {
    const saved = readJson(this.path, fileSchema);
    if (saved === null) throw new Refusal('invalid', this.unreadable);
    // Refuses a language that has no catalogue.
    catalogueOf(settings.telegram?.language);
    const folder = settings.transcriptsFolder && requireFolder(settings.transcriptsFolder);
    const located = folder && {
      transcriptsFolder: folder,
      transcripts: settings.transcripts && folder,
    };
    try {
      writeJson(this.path, { version: 1, ...saved, ...settings, ...located });
    } catch (error) {
      throw homeRefusal(error);
    }
    this.host.value = this.load();
  }

  changeProject({ name, folder }: NonNullable<HostChange['project']>): void {
    const projects = { ...readJson(this.path, fileSchema)?.projects };
    if (folder === null) delete projects[name];
    else projects[name] = requireRepository(folder);
    this.change({ projects });
  }

  suggest(suggested: Host['suggested']): void {
    this.suggested = suggested;
    this.host.value = this.load();
  }

  private get unreadable(): Text {
    return say('engine.damaged-from-newer-cosmos', { path: this.path });
  }

  private load(): Host {
    const { suggested } = this;
    const { projects: flagged = {} } = this.flags;
    const flags = { ...this.flags, projects: undefined };
    const saved = suggested && readJson(this.path, fileSchema);
    const byFlag = settingsSchema.keyof().options.filter((name) => flags[name] !== undefined);
    const fixed = Object.fromEntries(byFlag.map((name) => [name, flags[name]]));
    return {
      settings: settingsSchema.parse({
        ...saved,
        ...fixed,
        projects: { ...saved?.projects, ...flagged },
      }),
      byFlag,
      projectsByFlag: Object.keys(flagged),
      suggested,
      trouble: saved === null ? warning('settings_unreadable', this.unreadable) : undefined,
    };
  }
}
