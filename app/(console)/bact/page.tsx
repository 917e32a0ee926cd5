import { BactPanel } from '@/components/learning/bact/bact-panel';

export const metadata = { title: 'BACT' };

export default function BactPage() {
  return <BactPanel />;
}
