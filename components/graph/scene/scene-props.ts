import type { Layout } from '../layout/orbital-layout';
import type { Emphasis } from './appearance';
import type { Palette } from './palette';

/** What every part of the scene is drawn from. */
export interface SceneProps {
  layout: Layout;
  palette: Palette;
  emphasis: Emphasis;
  moving: boolean;
}
