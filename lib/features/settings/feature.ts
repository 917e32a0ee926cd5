import type { Feature } from '@/lib/access/feature';
import { planSettings, settingsView } from './settings';

export const settingsFeature = {
  views: { settings: ['What the person who serves this brain has turned on.', settingsView] },
  actions: { 'settings.set': ['host', planSettings] },
} satisfies Feature;
