import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { LinksRequest, LinksResult } from '@/lib/contract/setup-routes';
import { linkUrl } from './addresses';
import { withoutToken, type CredentialStore } from './credential-store';

/** `cosmos link`, for the page. `inUse` names the link that asks. */
export async function manageLinks(
  store: CredentialStore,
  url: string,
  { create, revoke }: LinksRequest,
  inUse: string | undefined,
): Promise<LinksResult> {
  if (revoke !== undefined) {
    if (revoke === inUse) {
      throw new Refusal('conflict', say('cli.revoke-own-link-refused', { revoke }));
    }
    await store.revoke(revoke);
  }
  const made = create && (await store.create(create.name, create.role, create.readOnly));
  return {
    links: store
      .read()
      .links.map((link) => ({ ...withoutToken(link), inUse: link.name === inUse })),
    created:
      made?.role === 'agent'
        ? { name: made.name, secret: made.token, mcpUrl: `${url}/mcp` }
        : made && { name: made.name, secret: linkUrl(url, made.token) },
  };
}
