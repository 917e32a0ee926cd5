import { X } from 'lucide-react';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import { compareIds } from '../layout/topology';

interface PeerPickerProps {
  label: string;
  /** `ready` when the peer's own file already allows the route. */
  peers: { id: string; ready: boolean }[];
  chosen: string[];
  onChange(chosen: string[]): void;
}

export function PeerPicker({ label, peers, chosen, onChange }: PeerPickerProps) {
  const free = peers
    .filter(({ id }) => !chosen.includes(id))
    .sort((a, b) => compareIds(a.id, b.id));
  const groups = [
    { name: t('graph.works-at-once'), ids: free.filter(({ ready }) => ready) },
    { name: t('graph.needs-own-line'), ids: free.filter(({ ready }) => !ready) },
  ].filter(({ ids }) => ids.length > 0);

  return (
    <div className="grid content-start gap-1.5">
      <Field label={label}>
        <Select value="" onChange={({ target }) => onChange([...chosen, target.value])}>
          <option value="" disabled>
            {t('graph.add-an-agent')}
          </option>
          {!chosen.includes('*') && <option value="*">{t('graph.any-agent')}</option>}
          {groups.map(({ name, ids }) => (
            <optgroup key={name} label={name}>
              {ids.map(({ id }) => (
                <option key={id}>{id}</option>
              ))}
            </optgroup>
          ))}
        </Select>
      </Field>
      <ul className="flex flex-wrap gap-1">
        {chosen.map((id) => (
          <li key={id} className="flex items-center rounded-md border bg-raised pl-2 text-xs">
            <span className="wrap-anywhere">{id === '*' ? t('graph.any-agent') : id}</span>
            <button
              type="button"
              aria-label={t('graph.remove', { id })}
              className="grid size-6 place-items-center text-muted hover:text-ink"
              onClick={() => onChange(chosen.filter((other) => other !== id))}
            >
              <X aria-hidden className="size-3" />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
