/** What the review of a cancellation says, wherever it is asked for. */
export const CANCELLING = {
  confirmLabel: 'Cancel run',
  dismissLabel: 'Keep the run',
  warning:
    'Cancelling is final. Work in progress stops, and this run cannot be resumed or retried: you can only start a new one.',
};
