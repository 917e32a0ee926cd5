import * as fs from 'node:fs';
import { diffTexts } from '@/lib/base/merge/diff';
import { maskText } from '@/lib/base/secrets/mask';
import { messageOf, Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import type { Diff } from '@/lib/contract/write';
import { JsonText } from '@/server/agents/claude-code/connect/json-text';
import { describeFault, faultCode } from '@/server/system/faults';
import { followLinks } from '@/server/system/paths';
import { replaceFile, writeRefusal } from '@/server/system/replace-file';

const NEW_FILE = '{}\n';

const kindOf = (value: unknown) =>
  Array.isArray(value) ? 'list' : value === null ? 'null' : typeof value;

function readText(file: string): string | null {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(file));
  } catch (error) {
    if (faultCode(error) === 'ENOENT') return null;
    throw new Refusal(
      'unavailable',
      say('cli.file-not-utf8', { file, cause: describeFault(error) }),
    );
  }
}

/** One of Claude Code's JSON files, with the edits that are to be made to it. */
export class SettingsDocument extends JsonText {
  private readonly before: string | null;

  constructor(
    readonly file: string,
    /** The containers that connecting made, by their path joined with dots. The file itself is "", and the braces in a blank one "{}". */
    public made: string[],
  ) {
    const before = readText(file);
    super(before?.trim() ? before : (before ?? '') + NEW_FILE);
    this.before = before;
    if (!before?.trim()) this.made = [before === null ? '' : '{}'];
    try {
      JSON.parse(this.text.replace(/^\uFEFF/, ''));
    } catch (error) {
      const where = /position (\d+)/.exec(messageOf(error))?.[1];
      throw this.refusal(where ? say('cli.invalid-json-at', { where }) : say('cli.not-valid-json'));
    }
    this.ensure([], {});
  }

  /** Makes the object or list at `keys`, unless it is there. */
  ensure(keys: string[], empty: object): void {
    const found = this.get(keys);
    if (found === undefined) {
      this.add(keys.slice(0, -1), empty, keys.at(-1));
      this.made = [...new Set([...this.made, keys.join('.')])];
    } else if (kindOf(found) !== kindOf(empty)) {
      throw this.refusal(
        say('cli.has-no-at', { kind: kindOf(empty), place: keys.join('.') || say('cli.its-top') }),
      );
    }
  }

  /** Takes out the containers that connecting made, if nothing else has come to live in them. */
  prune(): void {
    for (const keys of this.made.toReversed().map((each) => each.split('.')))
      if (Object.keys(this.get(keys) ?? [true]).length === 0) this.remove(keys);
  }

  get diff(): Diff | undefined {
    const { file, before, after } = this;
    if (before === after) return undefined;
    // The lines around an edit may hold the user's own keys.
    return diffTexts(file, before && maskText(before), after && maskText(after));
  }

  save(): void {
    const { before, after } = this;
    if (before === after) return;
    try {
      if (after === null) return fs.rmSync(followLinks(this.file));
      const mode = before === null ? undefined : fs.statSync(this.file).mode;
      replaceFile(this.file, after, { mode, inHome: false });
    } catch (error) {
      throw writeRefusal(this.file, error);
    }
  }

  private get after(): string | null {
    if (this.text.trim() !== '{}') return this.text;
    if (this.made.includes('')) return null;
    return this.made.includes('{}') ? this.text.replace(NEW_FILE, '') : this.text;
  }

  private refusal(fault: Text): Refusal {
    return new Refusal('invalid', say('cli.settings-file-invalid', { file: this.file, fault }));
  }
}
