import { Monitor, Moon, Sun } from 'lucide-react';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { chooseTheme, useThemeChoice } from '@/lib/client/theme';
import { t } from '@/lib/client/words';

const options = [
  { value: 'system', label: t('shell.system'), icon: Monitor },
  { value: 'light', label: t('shell.light'), icon: Sun },
  { value: 'dark', label: t('shell.dark'), icon: Moon },
] as const;

export function ThemeSwitch({ className }: { className?: string }) {
  const choice = useThemeChoice();
  return (
    <SegmentedControl
      iconsOnly
      label={t('shell.theme')}
      value={choice}
      onChange={chooseTheme}
      options={options}
      className={className}
    />
  );
}
