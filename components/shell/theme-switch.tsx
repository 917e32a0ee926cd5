import { Monitor, Moon, Sun } from 'lucide-react';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { chooseTheme, useThemeChoice } from '@/lib/client/theme';

const options = [
  { value: 'system', label: 'System', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
] as const;

export function ThemeSwitch({ className }: { className?: string }) {
  const choice = useThemeChoice();
  return (
    <SegmentedControl
      iconsOnly
      label="Theme"
      value={choice}
      onChange={chooseTheme}
      options={options}
      className={className}
    />
  );
}
