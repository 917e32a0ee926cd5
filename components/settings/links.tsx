import { useEffect, useState } from 'react';
import { Snippet } from '@/components/shell/snippet';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Form } from '@/components/ui/form';
import { TextField } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { SelectField } from '@/components/ui/select';
import { post, type Answer } from '@/lib/client/post';
import { useConnection } from '@/lib/client/stores';
import { t } from '@/lib/client/words';
import type { LinksRequest, LinksResult, ListedLink, Role } from '@/lib/contract/setup-routes';

const roleLabels: Record<Role, string> = {
  fork: t('settings.fork-link'),
  owner: t('settings.owner-link'),
  agent: t('settings.agent-key'),
};
const NEW_LINK = { name: '', role: 'fork' as Role, readOnly: false };

const ask = (request: LinksRequest) => post<LinksResult>('/api/links', request);

function LinkRow({ link, busy, onRevoke }: { link: ListedLink; busy: boolean; onRevoke(): void }) {
  const { name, role, readOnly, createdAt, inUse } = link;
  const [asking, setAsking] = useState(false);
  return (
    <li className="flex min-h-11 flex-wrap items-center gap-2 px-3 py-1.5 text-xs">
      <span className="text-sm font-medium wrap-anywhere">{name}</span>
      <Badge>{roleLabels[role]}</Badge>
      {readOnly && <Badge>{t('settings.read-only')}</Badge>}
      <RelativeTime time={createdAt} className="mr-auto text-muted" />
      {inUse ? (
        <span className="text-muted">{t('settings.current-link')}</span>
      ) : (
        <Button
          size="sm"
          aria-label={asking ? t('settings.keep', { name }) : t('settings.revoke', { name })}
          onClick={() => setAsking(!asking)}
        >
          {asking ? t('settings.keep-button') : t('settings.revoke-button')}
        </Button>
      )}
      {asking && (
        <Notice
          tone="warn"
          className="w-full"
          action={
            <Button size="sm" variant="danger" disabled={busy} onClick={onRevoke}>
              {t('settings.revoke-for-good')}
            </Button>
          }
        >
          {t('settings.revoke-warning')}
        </Notice>
      )}
    </li>
  );
}

export function Links() {
  const [{ links, created }, setResult] = useState<LinksResult>({ links: [] });
  const [error, setError] = useState<string>();
  const [busy, setBusy] = useState(false);
  const [draft, setDraft] = useState(NEW_LINK);
  const offline = useConnection(({ status }) => status === 'stale');

  function show(answer: Answer<LinksResult>) {
    setError(answer.ok ? undefined : answer.message);
    if (answer.ok) setResult((shown) => ({ created: shown.created, ...answer }));
  }

  // The list is no view, and "cosmos link" changes it too.
  useEffect(() => {
    if (offline) return;
    const refresh = () => void ask({}).then(show);
    refresh();
    window.addEventListener('focus', refresh);
    return () => window.removeEventListener('focus', refresh);
  }, [offline]);

  async function change(request: LinksRequest) {
    setBusy(true);
    const answer = await ask(request);
    setBusy(false);
    show(answer);
    return answer.ok;
  }

  async function create() {
    if (await change({ create: { ...draft, name: draft.name.trim() } })) setDraft(NEW_LINK);
  }

  return (
    <Section title={t('settings.links-title')} count={links.length}>
      <div className="grid grid-cols-1 gap-3">
        <p className="text-xs text-muted">{t('settings.links-hint')}</p>
        <ul className="divide-y rounded-md border empty:hidden">
          {links.map((link) => (
            <LinkRow
              key={link.name}
              link={link}
              busy={busy}
              onRevoke={() => change({ revoke: link.name })}
            />
          ))}
        </ul>
        <Form onSubmit={create} className="flex flex-wrap items-end gap-3">
          <TextField
            label={t('settings.name')}
            required
            className="min-w-32 flex-1"
            value={draft.name}
            onChange={(name) => setDraft({ ...draft, name })}
          />
          <SelectField
            label={t('settings.kind')}
            value={draft.role}
            options={roleLabels}
            onChange={(role) => setDraft({ ...draft, role })}
          />
          <Checkbox
            className="h-8 text-xs"
            checked={draft.readOnly}
            onChange={(readOnly) => setDraft({ ...draft, readOnly })}
          >
            {t('settings.read-only')}
          </Checkbox>
          <Button type="submit" variant="primary" disabled={busy}>
            {t('settings.make')}
          </Button>
        </Form>
        {error && <Notice tone="danger">{error}</Notice>}
        {created && links.some(({ name }) => name === created.name) && (
          <>
            <Snippet
              title={t('settings.secret-of', { hasMcpUrl: !!created.mcpUrl, name: created.name })}
              text={created.secret}
            />
            <Notice tone="warn">
              {t('settings.new-link-hint')}
              {created.mcpUrl && t('settings.agent-key-hint', { mcpUrl: created.mcpUrl })}
            </Notice>
          </>
        )}
      </div>
    </Section>
  );
}
