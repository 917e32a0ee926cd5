import { BactPanel } from '@/components/bact/bact-panel';

export const metadata = { title: 'BACT' };

export default function BactPage() {
  return <BactPanel />;
}
