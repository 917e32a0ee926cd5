export const metadata = { title: 'BACT' };
export { BactPanel as default } from '@/components/learning/bact/bact-panel';
