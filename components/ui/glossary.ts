import { t } from '@/lib/client/words';

/** Every term of art that the console shows, explained once. */
export const glossary = {
  BACT: t('glossary.bact'),
  BSI: t('glossary.bsi'),
  L0: t('glossary.l0'),
  L1: t('glossary.l1'),
  L2: t('glossary.l2'),
  L3: t('glossary.l3'),
  'Layer 0': t('glossary.layer-0'),
  'boot mode': t('glossary.boot-mode'),
  'cold start': t('glossary.cold-start'),
  drift: t('glossary.drift'),
  claim: t('glossary.claim'),
  footprint: t('glossary.footprint'),
  fork: t('glossary.fork'),
  gate: t('glossary.gate'),
  kernel: t('glossary.kernel'),
  lock: t('glossary.lock'),
  manifest: t('glossary.manifest'),
  overlap: t('glossary.overlap'),
  posture: t('glossary.posture'),
  proposal: t('glossary.proposal'),
  route: t('glossary.route'),
  signal: t('glossary.signal'),
  stale: t('glossary.stale'),
  tier: t('glossary.tier'),
  window: t('glossary.window'),
  zone: t('glossary.zone'),
} as const;

export type TermName = keyof typeof glossary;
