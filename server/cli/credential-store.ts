import { createHash, randomBytes } from 'node:crypto';
import { realpathSync, statSync } from 'node:fs';
import { z } from 'zod';
import { messageOf, Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { principalName } from '@/lib/contract/principal';
import { roles, type Role } from '@/lib/contract/setup-routes';
import type { Credential } from '@/server/web/login';
import { homePath } from './locations';
import { readPrivateFile, updatePrivateFile } from './private-file';

const linkSchema = z.object({
  name: z.string(),
  role: z.enum(roles),
  readOnly: z.boolean(),
  token: z.string().min(32),
  createdAt: z.string(),
});

const fileSchema = z.object({
  version: z.literal(1),
  brain: z.string(),
  /** Where the brain was last served, for printing links. */
  url: z.string().optional(),
  links: z.array(linkSchema),
});

export type Link = z.infer<typeof linkSchema>;
type Stored = z.infer<typeof fileSchema>;

function mint(name: string, role: Role, readOnly = false): Link {
  const token = randomBytes(32).toString('base64url');
  return { name, role, readOnly, token, createdAt: new Date().toISOString() };
}

function credentialOf({ name, role, readOnly, token }: Link): Credential {
  return { token, principal: { kind: role, name, readOnly } };
}

/** The links and agent keys of one brain. */
export class CredentialStore {
  readonly brain: string;
  private readonly file: string;
  private cache?: { stamp: string; credentials: Credential[] };

  /** `source` is the brain's folder, or the address of its engine. */
  constructor(source: string | URL) {
    this.brain = source instanceof URL ? source.href : realpathSync.native(source);
    const id = createHash('sha256').update(this.brain).digest('hex').slice(0, 24);
    this.file = homePath('credentials', `${id}.json`);
  }

  read(): Stored {
    return readPrivateFile(this.file, fileSchema) ?? this.empty();
  }

  /** What is valid at this instant. A file that cannot be read lets nobody in. */
  current(): Credential[] {
    try {
      const { ino, ctimeMs, size } = statSync(this.file);
      const stamp = `${ino}:${ctimeMs}:${size}`;
      if (this.cache?.stamp !== stamp) {
        this.cache = { stamp, credentials: this.read().links.map(credentialOf) };
      }
      return this.cache.credentials;
    } catch {
      return [];
    }
  }

  /** Returns the token named after each role, minting those that are missing or were revoked. */
  async prepareToServe(
    url: string,
    report?: (message: string) => void,
  ): Promise<Record<Role, string>> {
    const tokenOf = (role: Role, { links } = this.read()) =>
      links.find(({ name }) => name === role)?.token ?? '';
    await this.update((stored) => {
      stored.url = url;
      for (const role of roles) if (!tokenOf(role, stored)) stored.links.push(mint(role, role));
    }).catch((error: unknown) => {
      // On a full disk, the links of an earlier start still work.
      if (!report || !roles.every((role) => tokenOf(role))) throw error;
      report(messageOf(error));
    });
    return { owner: tokenOf('owner'), fork: tokenOf('fork'), agent: tokenOf('agent') };
  }

  async create(name: string, role: Role, readOnly: boolean): Promise<Link> {
    if (!principalName.test(name)) {
      throw new Refusal('invalid', say('cli.link-name-invalid', { name: JSON.stringify(name) }));
    }
    // `serve` prints the role-named links as such, and "View as fork" acts as fork:preview.
    const namesARole = roles.some((each) => each === name);
    if (name === 'preview' || (namesARole && (name !== role || readOnly))) {
      throw new Refusal('invalid', say('cli.link-name-reserved', { name }));
    }
    const link = mint(name, role, readOnly);
    await this.update(({ links }) => {
      if (links.some((each) => each.name === name)) {
        throw new Refusal('conflict', say('cli.link-name-taken', { name }));
      }
      links.push(link);
    });
    return link;
  }

  async revoke(name: string) {
    await this.update(({ links }) => {
      const index = links.findIndex((each) => each.name === name);
      if (index === -1) {
        throw new Refusal('not_found', say('cli.link-not-found', { name }));
      }
      links.splice(index, 1);
    });
  }

  private empty(): Stored {
    return { version: 1, brain: this.brain, links: [] };
  }

  private update(change: (stored: Stored) => void) {
    return updatePrivateFile(this.file, fileSchema, (stored = this.empty()) => {
      change(stored);
      return stored;
    });
  }
}

export function withoutToken({ name, role, readOnly, createdAt }: Link) {
  return { name, role, readOnly, createdAt };
}
