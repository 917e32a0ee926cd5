import { standingLooks } from '@/components/ui/standing-badge';
import { zoneLooks } from '@/components/ui/zone-badge';
import { language, t } from '@/lib/client/words';
import type { Zone } from '@/lib/contract/views/graph';
import type { Body } from '../layout/orbital-layout';
import { nodeName, zoneColor } from '../vocabulary';
import { isProminent, type Emphasis } from './appearance';
import type { Caption } from './label-pool';
import { withSessions } from './live-captions';

const FONT_SIZE = 12;
const COUNT = new Intl.NumberFormat(language);

const PLAIN = 'color-mix(in srgb, var(--color-canvas) 75%, transparent)';

/** About the colour of the zone's disc, so that it does not show as a patch. */
const backingOf = (zone: Zone) =>
  zone === 'human' || zone === 'core'
    ? PLAIN
    : `color-mix(in srgb, ${zoneColor(zone)} 7%, ${PLAIN})`;

export function agentCaption(body: Body, emphasis: Emphasis, scale: number): Caption {
  const { node, hub } = body;
  const caption: Caption = {
    kind: 'agent',
    id: node.id,
    text: nodeName(node),
    note: [
      node.version && `v${node.version}`,
      node.status && `· ${standingLooks[node.status].label.toLocaleLowerCase(language)}`,
      emphasis.working.has(node.id) && `· ${t('graph.label-working')}`,
    ]
      .filter(Boolean)
      .join(' '),
    color:
      isProminent(node.id, emphasis) && !node.status ? 'var(--color-ink)' : 'var(--color-muted)',
    background: backingOf(node.zone),
    size: Math.round((FONT_SIZE + (hub ? 2 : 0)) * scale),
    weight: hub ? 600 : 400,
  };
  return withSessions(caption, body, emphasis);
}

export const layerCaption = (zone: Zone, count: number, scale: number): Caption => ({
  kind: 'region',
  id: zone,
  text: zoneLooks[zone].label.toLocaleUpperCase(language),
  note: COUNT.format(count),
  color: zoneColor(zone),
  background: PLAIN,
  size: Math.round(FONT_SIZE * scale),
  weight: 600,
});
