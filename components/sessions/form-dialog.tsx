import { useId, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { t } from '@/lib/client/words';

interface Props {
  title: string;
  description: string;
  onSubmit(): void;
  onClose(): void;
  /** One more button, at the left of the footer. */
  extra?: ReactNode;
  children: ReactNode;
}

/** Asks for the values of a write, which is reviewed next. */
export function FormDialog({ onSubmit, extra, children, ...dialog }: Props) {
  const id = useId();
  return (
    <Dialog
      {...dialog}
      size="sm"
      footer={
        <>
          {extra && <span className="mr-auto">{extra}</span>}
          <Button onClick={dialog.onClose}>{t('sessions.cancel')}</Button>
          <Button variant="primary" type="submit" form={id}>
            {t('sessions.review')}
          </Button>
        </>
      }
    >
      <form
        id={id}
        className="grid gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
      </form>
    </Dialog>
  );
}
