import { useTheme, type Theme } from '@/lib/client/theme';
import { zoneColor } from '../vocabulary';

/** sRGB, from 0 to 1. The shaders write these as they are, so the scene matches the CSS exactly. */
export type Rgb = [number, number, number];

const TOKENS = {
  kernel: zoneColor('kernel'),
  project: zoneColor('project'),
  personal: zoneColor('personal'),
  human: zoneColor('human'),
  core: zoneColor('core'),
  canvas: 'var(--color-canvas)',
  ink: 'var(--color-ink)',
  muted: 'var(--color-muted)',
  ok: 'var(--color-ok)',
  warn: 'var(--color-warn)',
  accent: 'var(--color-accent)',
  danger: 'var(--color-danger)',
};

export type Palette = Record<keyof typeof TOKENS, Rgb>;

export const mix = (a: Rgb, b: Rgb, share: number): Rgb => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

export const isDark = ({ canvas, ink }: Palette) => canvas[1] < ink[1];

/** Painting a pixel resolves any colour syntax that a token may use. */
function readPalette(): Palette {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.transition = 'none';
  const context = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  const entries = Object.entries(TOKENS).map(([name, color]) => {
    if (!context) return [name, [0.5, 0.5, 0.5]];
    probe.style.color = color;
    context.fillStyle = getComputedStyle(probe).color;
    context.fillRect(0, 0, 1, 1);
    return [
      name,
      Array.from(context.getImageData(0, 0, 1, 1).data.slice(0, 3), (byte) => byte / 255),
    ];
  });
  probe.remove();
  return Object.fromEntries(entries) as Palette;
}

const palettes: Partial<Record<Theme, Palette>> = {};
const paletteOf = (theme: Theme) => (palettes[theme] ??= readPalette());

export const usePalette = () => paletteOf(useTheme());
