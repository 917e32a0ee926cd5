import { useState, type FormEvent } from 'react';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { post, type Answer } from '@/lib/client/post';
import type { AgentKey } from '@/lib/contract/agent-key';
import { connectLines } from './connect-lines';
import { Snippet } from './snippet';

const transports = [
  { value: 'http', label: 'HTTP' },
  { value: 'stdio', label: 'stdio' },
] as const;

/** A key, and the configuration that goes with it, for any MCP client. */
export function ConnectClient() {
  const [name, setName] = useState('assistant');
  const [answer, setAnswer] = useState<Answer<AgentKey>>();
  const [asking, setAsking] = useState(false);

  async function submit(event: FormEvent) {
    event.preventDefault();
    setAsking(true);
    setAnswer(await post<AgentKey>('/api/keys', { name: name.trim() }));
    setAsking(false);
  }

  return (
    <div>
      <form onSubmit={submit} className="flex items-start gap-2">
        <Field
          label="Agent name"
          hint="It signs the agent’s changes. A name that has a key gets the same key again."
          error={answer?.ok === false ? answer.message : undefined}
          className="min-w-0 flex-1"
        >
          <Input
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
    </div>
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
