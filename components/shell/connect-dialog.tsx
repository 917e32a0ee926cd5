import { useState, type FormEvent } from 'react';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { withTabLink } from '@/lib/client/tab-link';
import type { AgentKey } from '@/lib/contract/agent-key';
import type { Failure } from '@/lib/contract/errors';
import { connectLines } from './connect-lines';

type Answer = ({ ok: true } & AgentKey) | Failure;

const transports = [
  { value: 'http', label: 'HTTP' },
  { value: 'stdio', label: 'stdio' },
] as const;

async function requestKey(name: string): Promise<Answer> {
  try {
    const response = await fetch(withTabLink('/api/keys'), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ name }),
      signal: AbortSignal.timeout(20_000),
    });
    return await response.json();
  } catch {
    const message = 'The server did not answer. Try again once it is back.';
    return { ok: false, code: 'unavailable', message };
  }
}

export default function ConnectDialog({ onClose }: { onClose(): void }) {
  const [name, setName] = useState('claude');
  const [answer, setAnswer] = useState<Answer>();
  const [asking, setAsking] = useState(false);

  async function submit(event: FormEvent) {
    event.preventDefault();
    setAsking(true);
    setAnswer(await requestKey(name.trim()));
    setAsking(false);
  }

  return (
    <Dialog
      title="Connect an agent"
      description="Give Claude Code, or any other MCP client, a key of its own to this brain."
      onClose={onClose}
    >
      <form onSubmit={submit} className="flex items-start gap-2">
        <Field
          label="Agent name"
          hint="It signs the agent’s changes. A name that has a key gets the same key again."
          error={answer?.ok === false ? answer.message : undefined}
          className="min-w-0 flex-1"
        >
          <Input
            autoFocus
            required
            autoComplete="off"
            spellCheck={false}
            readOnly={asking}
            value={name}
            onChange={({ target }) => {
              setName(target.value);
              setAnswer(undefined);
            }}
          />
        </Field>
        <Button type="submit" variant="primary" className="mt-5.5" disabled={asking}>
          Get the key
        </Button>
      </form>
      {answer?.ok && <Instructions agent={answer} />}
    </Dialog>
  );
}

function Instructions({ agent }: { agent: AgentKey }) {
  const [transport, setTransport] = useState<'http' | 'stdio'>('http');
  const lines = connectLines(agent, window.location.origin);
  const overHttp = transport === 'http';
  return (
    <div className="mt-4 grid grid-cols-1 gap-3 border-t pt-4">
      <div className="flex flex-wrap items-center gap-3">
        <SegmentedControl
          label="Transport"
          value={transport}
          onChange={setTransport}
          options={transports}
        />
        <p className="text-xs text-muted">
          {overHttp
            ? 'Works while this server runs.'
            : 'For a client on the brain’s machine. It needs no key and no server.'}
        </p>
      </div>

      <Snippet title="Other MCP clients" text={lines[transport]} />
      <p className="text-xs text-muted">
        Then have the agent call <Code>brain_boot</Code> at the start of each session.
      </p>
      {overHttp && (
        <>
          <Notice tone="warn">
            The key is a password, and its holder can read the kernel.
            {agent.readOnly && ' This one is read-only.'}
          </Notice>
          <Snippet title="Revoke the key" text={lines.revoke} />
        </>
      )}
    </div>
  );
}

function Snippet({ title, text }: { title: string; text: string }) {
  return (
    <figure aria-label={title} className="rounded-md border bg-canvas">
      <figcaption className="flex items-center justify-between border-b pl-3 text-xs font-medium">
        {title}
        <CopyButton text={text} label={`Copy: ${title}`} />
      </figcaption>
      <pre className="px-3 py-2 font-mono text-xs leading-relaxed wrap-anywhere whitespace-pre-wrap">
        {text}
      </pre>
    </figure>
  );
}
