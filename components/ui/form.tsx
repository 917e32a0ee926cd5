import type { ComponentProps, FormEvent } from 'react';

type Props = Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit(): void };

/** A form that the page sends, not the browser. */
export function Form({ onSubmit, ...props }: Props) {
  function submit(event: FormEvent) {
    event.preventDefault();
    // React would pass it on from a dialog to the form from which that was opened.
    event.stopPropagation();
    onSubmit();
  }
  return <form onSubmit={submit} {...props} />;
}
