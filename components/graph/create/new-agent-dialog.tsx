import { Dialog } from '@/components/ui/dialog';
import { FormDialog } from '@/components/ui/form-dialog';
import { InputField, TextareaField, TextField } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { OptionGroup, SelectField } from '@/components/ui/select';
import { reviewWrite } from '@/components/write/review-write';
import { useDraft } from '@/lib/client/drafts';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { Graph } from '@/lib/contract/views/graph';
import { isAgent } from '../vocabulary';
import { actionOf, type AgentDraft } from './agent-draft';
import { PeerPicker } from './peer-picker';

interface Props {
  graph: Graph;
  onClose(): void;
}

export default function NewAgentDialog({ graph, onClose }: Props) {
  if (graph.mayCreate) return <NewAgentForm graph={graph} onClose={onClose} />;
  return (
    <Dialog size="sm" title={t('graph.new-agent')} onClose={onClose}>
      <Notice>{t('graph.create-forbidden')}</Notice>
    </Dialog>
  );
}

function NewAgentForm({ graph, onClose }: Props) {
  const canWrite = useCanWrite();
  const isFork = useView('overview').data?.view === 'fork';
  const [draft = {}, setDraft] = useDraft<AgentDraft>('new-agent');
  const change = (changes: AgentDraft) => setDraft((current) => ({ ...current, ...changes }));
  const { data: start, error } = useView('new-agent', draft.from ? { from: draft.from } : {}, {
    keepPrevious: true,
  });
  const action = actionOf(draft, start);
  const peers = start?.peers ?? [];
  const isPersonal = action.zone === 'personal';
  // No tier gives a fork a personal agent, and a fork cannot put one in a session.
  const tiers = isPersonal ? [] : (start?.tiers ?? []);
  const sessions = isPersonal && isFork ? [] : (start?.sessions ?? []);

  const tier = tiers.find((id) => id === action.tier);
  const session = sessions.find((id) => id === action.session);

  async function review() {
    const result = await reviewWrite({
      title: t('graph.create-the-agent', { id: action.id }),
      confirmLabel: t('graph.create-agent-submit'),
      request: { action: { ...action, tier, session } },
    });
    if (!result?.ok) return;
    const shows = typeof result.agent === 'string' && !(isPersonal && isFork);
    setQueryParams({ new: null, agent: shows ? String(result.agent) : null });
    setDraft(undefined);
  }

  return (
    <FormDialog
      size="md"
      title={t('graph.new-agent')}
      description={t('graph.new-agent-hint')}
      onClose={onClose}
      disabled={!canWrite || !start}
      onSubmit={review}
      className="grid grid-cols-1 gap-3 sm:grid-cols-2"
    >
      <TextField
        required
        autoFocus
        label={t('graph.name')}
        placeholder={t('graph.name-example')}
        maxLength={100}
        value={draft.id ?? ''}
        onChange={(id) => change({ id: id.replace(/\s/g, '-') })}
      />
      <SelectField
        label={t('graph.start-from')}
        error={error?.message}
        value={draft.from}
        onChange={(picked) => change({ from: picked || undefined })}
        none={t('graph.the-template')}
      >
        <OptionGroup
          label={t('graph.start-from-copy')}
          options={graph.nodes.filter(isAgent).map(({ id }) => id)}
        />
      </SelectField>
      <InputField
        label={t('graph.description')}
        required
        maxLength={160}
        placeholder={t('graph.description-field')}
        value={action.description}
        onChange={(description) => change({ description })}
      />
      <SelectField
        label={t('graph.zone')}
        value={action.zone}
        options={{
          project: t('graph.zone-project-option'),
          personal: t('graph.zone-personal-option'),
        }}
        onChange={(zone) => change({ zone })}
      />
      <div className="relative sm:col-span-2">
        <TextareaField
          label={t('graph.protocol')}
          required
          rows={10}
          spellCheck={false}
          className="font-mono text-xs"
          value={draft.protocol ?? action.protocol}
          onChange={(protocol) => change({ protocol })}
        />
        {draft.protocol !== undefined && (
          <button
            type="button"
            className="absolute top-0 right-0 text-xs text-muted underline hover:text-ink"
            onClick={() => change({ protocol: undefined })}
          >
            {draft.from
              ? t('graph.use-copied-protocol', { from: draft.from })
              : t('graph.use-template')}
          </button>
        )}
      </div>
      <PeerPicker
        label={t('graph.receives-from')}
        peers={peers.map(({ id, sends }) => ({ id, ready: sends }))}
        chosen={action.receivesFrom}
        onChange={(receivesFrom) => change({ receivesFrom })}
      />
      <PeerPicker
        label={t('graph.sends-to')}
        peers={peers.map(({ id, receives }) => ({ id, ready: receives }))}
        chosen={action.sendsTo}
        onChange={(sendsTo) => change({ sendsTo })}
      />
      {sessions.length > 0 && (
        <SelectField
          label={t('graph.session-field')}
          value={session}
          onChange={(picked) => change({ session: picked || undefined })}
          none={t('graph.no-session')}
          options={sessions}
        />
      )}
      {tiers.length > 0 && (
        <SelectField
          label={t('graph.tier-field')}
          hint={t('graph.tier-field-hint')}
          value={tier}
          onChange={(picked) => change({ tier: picked || undefined })}
          none={t('graph.no-tier')}
          options={tiers}
        />
      )}
    </FormDialog>
  );
}
