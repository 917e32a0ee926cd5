import { Installable } from '@/components/shell/installable';
import { Wall } from '@/components/wall/wall';
import './wall.css';

export const metadata = { title: 'Wall' };

export default function WallPage() {
  return (
    <>
      <Installable app="wall" />
      <Wall />
    </>
  );
}
