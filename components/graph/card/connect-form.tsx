import { useId, useState, type FormEvent } from 'react';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { reviewWrite } from '@/components/write/review-write';
import { simplify } from '@/lib/base/text/spelling';
import { useBrainTraits } from '@/lib/client/use-brain-traits';

const SUGGESTIONS = 100;

export function ConnectForm({ id, peers }: { id: string; peers: string[] }) {
  const list = useId();
  const { ipcIsMatrix } = useBrainTraits();
  const [direction, setDirection] = useState('to');
  const [name, setName] = useState('');
  const peer = name.trim();

  async function connect(event: FormEvent) {
    event.preventDefault();
    const [from, to] = direction === 'to' ? [id, peer] : [peer, id];
    const result = await reviewWrite({
      title: `Connect ${from} → ${to}`,
      confirmLabel: 'Connect',
      request: { action: { type: 'route.set', from, to, enabled: true } },
    });
    if (result?.ok) setName('');
  }

  return (
    <form aria-label="Add a route" onSubmit={connect} className="flex flex-wrap gap-x-2 gap-y-1.5">
      <Select
        aria-label="Direction"
        className="shrink-0"
        value={direction}
        onChange={(event) => setDirection(event.target.value)}
      >
        <option value="to">To</option>
        <option value="from">From</option>
      </Select>
      <Input
        aria-label="Agent to connect"
        placeholder="Another agent"
        className="min-w-0 flex-1"
        list={list}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <datalist id={list}>
        {peers
          .filter((each) => simplify(each).includes(simplify(peer)))
          .slice(0, SUGGESTIONS)
          .map((each) => (
            <option key={each} value={each} />
          ))}
      </datalist>
      <Button type="submit" disabled={!peer}>
        Connect
      </Button>
      <p className="basis-full text-xs text-muted">
        {ipcIsMatrix ? (
          <>
            Two agents can be connected only if the <Code>ipc</Code> block of each allows the other.
          </>
        ) : (
          'In this brain any agent may signal any other. Connecting draws the route, so that you can narrow it or turn it off.'
        )}
      </p>
    </form>
  );
}
