import { useState } from 'react';
import { Switch } from '@/components/ui/switch';
import { t } from '@/lib/client/words';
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
    <div className="mt-auto border-t pt-3 text-sm">
      <label className="flex items-center justify-between gap-3 font-medium">
        {t('notifications.desktop-notifications')}
        <Switch checked={on} onCheckedChange={(wanted) => void choose(wanted)} />
      </label>
      {refused ? (
        <p role="alert" className="text-xs text-danger">
          {t('notifications.permission-denied')}
        </p>
      ) : (
        <p className="text-xs text-muted">{t('notifications.desktop-hint')}</p>
      )}
    </div>
  );
}
