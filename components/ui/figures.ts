import { language } from '@/lib/client/words';

export const formatCount = new Intl.NumberFormat(language).format;

export const formatChange = (count: number) =>
  `${count < 0 ? '−' : '+'}${formatCount(Math.abs(count))}`;

const dollars = new Intl.NumberFormat(language, {
  style: 'currency',
  currency: 'USD',
  currencyDisplay: 'narrowSymbol',
}).format;

export const formatCost = (usd: number) =>
  usd > 0 && usd < 0.005 ? `<${dollars(0.01)}` : dollars(usd);

/** `percent` is out of 100. */
export const formatPercent = (percent: number) => percents(percent / 100);

const percents = new Intl.NumberFormat(language, {
  style: 'percent',
  maximumFractionDigits: 1,
}).format;

/** Joins the parts that there are, as in "shop · 3 files". */
export const dotted = (...parts: unknown[]) => parts.filter(Boolean).join(' · ');
