import { useId, type ReactNode } from 'react';
import { t } from '@/lib/client/words';
import { Button, type ButtonProps } from './button';
import { Dialog } from './dialog';
import { Form } from './form';

interface Props extends Pick<ButtonProps, 'variant' | 'icon' | 'disabled'> {
  title: string;
  description?: ReactNode;
  size?: 'sm' | 'md';
  /** Without it, the form is that of a write which is reviewed next. */
  submitLabel?: string;
  cancelLabel?: string;
  /** One more button, at the left of the footer. */
  extra?: ReactNode;
  /** For the form, which is a grid. */
  className?: string;
  onChange?(): void;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

/** `variant`, `icon` and `disabled` are those of the button that submits it. */
export function FormDialog(props: Props) {
  const { title, description, size = 'sm', extra, onClose } = props;
  const { variant = 'primary', icon, disabled, submitLabel, onChange, onSubmit } = props;
  const cancelLabel = submitLabel ? props.cancelLabel : t('ui.cancel');
  const id = useId();
  const footer = (
    <>
      {extra && <span className="mr-auto">{extra}</span>}
      {cancelLabel && <Button onClick={onClose}>{cancelLabel}</Button>}
      <Button type="submit" form={id} variant={variant} icon={icon} disabled={disabled}>
        {submitLabel ?? t('ui.review')}
      </Button>
    </>
  );
  return (
    <Dialog title={title} description={description} size={size} footer={footer} onClose={onClose}>
      <Form
        id={id}
        className={props.className ?? 'grid grid-cols-1 gap-4'}
        onChange={onChange}
        onSubmit={() => disabled || onSubmit()}
      >
        {props.children}
      </Form>
    </Dialog>
  );
}
