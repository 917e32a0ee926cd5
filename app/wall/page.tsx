import { Wall } from '@/components/wall/wall';
import './wall.css';

export const metadata = { title: 'Wall' };

export default function WallPage() {
  return <Wall />;
}
