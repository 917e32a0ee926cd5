import { useId, type FormEvent } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input, Textarea } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { Select } from '@/components/ui/select';
import { TextField } from '@/components/ui/text-field';
import { reviewWrite } from '@/components/write/review-write';
import { useDraft } from '@/lib/client/drafts';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import { useCanWrite } from '@/lib/client/write';
import type { Graph } from '@/lib/contract/views/graph';
import { isAgent } from '../vocabulary';
import { actionOf, type AgentDraft } from './agent-draft';
import { PeerPicker } from './peer-picker';

const close = () => setQueryParams({ new: null });

export function NewAgentDialog({ graph }: { graph: Graph }) {
  if (graph.mayCreate) return <NewAgentForm graph={graph} />;
  return (
    <Dialog size="sm" title="New agent" onClose={close}>
      <Notice>Only the person whose brain this is can create an agent. Ask them for one.</Notice>
    </Dialog>
  );
}

function NewAgentForm({ graph }: { graph: Graph }) {
  const form = useId();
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

  async function review(event: FormEvent) {
    event.preventDefault();
    const tier = tiers.find((id) => id === action.tier);
    const session = sessions.find((id) => id === action.session);
    const result = await reviewWrite({
      title: `Create the agent ${action.id}`,
      confirmLabel: 'Create the agent',
      request: { action: { ...action, tier, session } },
    });
    if (!result?.ok) return;
    const shows = typeof result.agent === 'string' && !(isPersonal && isFork);
    setQueryParams({ new: null, agent: shows ? String(result.agent) : null });
    setDraft(undefined);
  }

  return (
    <Dialog
      title="New agent"
      description="Cosmos writes the agent's file once. After that, you edit it on disk."
      onClose={close}
      footer={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" form={form} variant="primary" disabled={!canWrite || !start}>
            Review
          </Button>
        </>
      }
    >
      <form id={form} onSubmit={review} className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        <TextField
          required
          autoFocus
          label="Name"
          placeholder="proof-reader"
          maxLength={100}
          value={draft.id ?? ''}
          onChange={(id) => change({ id: id.replace(/\s/g, '-') })}
        />
        <Field label="Start from" error={error?.message}>
          <Select
            value={draft.from ?? ''}
            onChange={({ target }) => change({ from: target.value || undefined })}
          >
            <option value="">The template</option>
            <optgroup label="A copy of an agent">
              {graph.nodes.filter(isAgent).map(({ id }) => (
                <option key={id}>{id}</option>
              ))}
            </optgroup>
          </Select>
        </Field>
        <Field label="Description">
          <Input
            required
            maxLength={160}
            placeholder="What it is for, in one line"
            value={action.description}
            onChange={({ target }) => change({ description: target.value })}
          />
        </Field>
        <Field label="Zone">
          <Select
            value={action.zone}
            onChange={({ target }) =>
              change({ zone: target.value === 'personal' ? 'personal' : 'project' })
            }
          >
            <option value="project">Project: forks can read it</option>
            <option value="personal">Personal: hidden from the fork view</option>
          </Select>
        </Field>
        <div className="relative sm:col-span-2">
          <Field label="Protocol">
            <Textarea
              required
              rows={10}
              spellCheck={false}
              className="font-mono text-xs"
              value={draft.protocol ?? action.protocol}
              onChange={({ target }) => change({ protocol: target.value })}
            />
          </Field>
          {draft.protocol !== undefined && (
            <button
              type="button"
              className="absolute top-0 right-0 text-xs text-muted underline hover:text-ink"
              onClick={() => change({ protocol: undefined })}
            >
              {draft.from
                ? `Replace with the protocol of ${draft.from}`
                : 'Replace with the template'}
            </button>
          )}
        </div>
        <PeerPicker
          label="Receives from"
          peers={peers.map(({ id, sends }) => ({ id, ready: sends }))}
          chosen={action.receivesFrom}
          onChange={(receivesFrom) => change({ receivesFrom })}
        />
        <PeerPicker
          label="Sends to"
          peers={peers.map(({ id, receives }) => ({ id, ready: receives }))}
          chosen={action.sendsTo}
          onChange={(sendsTo) => change({ sendsTo })}
        />
        {sessions.length > 0 && (
          <Field label="Load it in a session">
            <Select
              value={draft.session ?? ''}
              onChange={({ target }) => change({ session: target.value || undefined })}
            >
              <option value="">No session</option>
              {sessions.map((id) => (
                <option key={id}>{id}</option>
              ))}
            </Select>
          </Field>
        )}
        {tiers.length > 0 && (
          <Field
            label="Add it to a tier"
            hint="Forks and connected agents get it from this tier up."
          >
            <Select
              value={draft.tier ?? ''}
              onChange={({ target }) => change({ tier: target.value || undefined })}
            >
              <option value="">No tier</option>
              {tiers.map((id) => (
                <option key={id}>{id}</option>
              ))}
            </Select>
          </Field>
        )}
      </form>
    </Dialog>
  );
}
