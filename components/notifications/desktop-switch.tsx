import { useState } from 'react';
import { Switch } from '@/components/ui/switch';
import { chooseDesktop, desktopIsOn, hasDesktop } from './desktop';

export function DesktopSwitch() {
  const [on, setOn] = useState(desktopIsOn);
  const [refused, setRefused] = useState(false);
  if (!hasDesktop()) return null;

  async function choose(wanted: boolean) {
    const isOn = await chooseDesktop(wanted);
    setOn(isOn);
    setRefused(wanted && !isOn);
  }

  return (
    <div className="mt-auto border-t pt-3 text-[0.8125rem]">
      <label className="flex items-center justify-between gap-3 font-medium">
        Desktop notifications
        <Switch checked={on} onCheckedChange={(wanted) => void choose(wanted)} />
      </label>
      {refused ? (
        <p role="alert" className="text-xs text-danger">
          The browser refused. Allow notifications in this site’s settings, then try again.
        </p>
      ) : (
        <p className="text-xs text-muted">For what arrives while Cosmos is open in this browser.</p>
      )}
    </div>
  );
}
