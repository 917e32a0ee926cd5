export const formatCount = (count: number) => count.toLocaleString('en-US');

export const formatChange = (count: number) =>
  `${count < 0 ? '−' : '+'}${formatCount(Math.abs(count))}`;

export const countOf = (count: number, noun: string) =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const formatCost = (usd: number) =>
  usd > 0 && usd < 0.005 ? '<$0.01' : `$${usd.toFixed(2)}`;
