import { Installable } from '@/components/shell/installable';
import { Wall } from '@/components/wall/wall';
import { t } from '@/lib/client/words';
import './wall.css';

export const metadata = { title: t('page.wall') };

export default function WallPage() {
  return (
    <>
      <Installable app="wall" />
      <Wall />
    </>
  );
}
