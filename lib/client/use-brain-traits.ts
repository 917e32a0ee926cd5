import { useView } from './use-view';

const TRAITS = {
  '0.9': {
    ipcIsMatrix: true,
    expectsNow: true,
    expectsVersionManifest: true,
    focusFile: 'focus.md',
    ownAgents: 'agents/',
  },
  '3': {
    ipcIsMatrix: false,
    expectsNow: false,
    expectsVersionManifest: false,
    focusFile: 'brain/cap.md',
    ownAgents: 'instance/agents/',
  },
};

/** What the screens word differently from one brain to another. They ask this, never a generation. */
export function useBrainTraits() {
  const overview = useView('overview').data;
  return { ...TRAITS[overview?.generation ?? '0.9'], hasTiers: Boolean(overview?.tiers.length) };
}
