import { useState, type ReactNode } from 'react';
import { Button, type ButtonProps } from './button';

/** A button, and the dialog that it opens. */
export function DialogButton({
  dialog,
  ...button
}: ButtonProps & { dialog(close: () => void): ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
