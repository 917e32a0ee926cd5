import { X } from 'lucide-react';
import { OptionGroup, SelectField } from '@/components/ui/select';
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
  const free = (isReady: boolean) =>
    peers
      .filter(({ id, ready }) => ready === isReady && !chosen.includes(id))
      .map(({ id }) => id)
      .sort(compareIds);

  return (
    <div className="grid content-start gap-1.5">
      <SelectField label={label} value="" onChange={(picked) => onChange([...chosen, picked])}>
        <option value="" disabled>
          {t('graph.add-an-agent')}
        </option>
        {!chosen.includes('*') && <option value="*">{t('graph.any-agent')}</option>}
        <OptionGroup label={t('graph.works-at-once')} options={free(true)} />
        <OptionGroup label={t('graph.needs-own-line')} options={free(false)} />
      </SelectField>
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
