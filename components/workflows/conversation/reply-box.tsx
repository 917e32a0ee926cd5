import { SendHorizontal } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Textarea } from '@/components/ui/input';
import { t } from '@/lib/client/words';
import type { Action } from '@/lib/contract/write';
import type { Reply } from './use-reply';

const REPLY_FIELD = 'reply';

export function focusReply() {
  const field = document.getElementById(REPLY_FIELD);
  field?.focus();
  // At the foot of the screen, the bar of decisions would cover its button.
  field?.scrollIntoView({ block: 'center' });
}

interface Props {
  reply: Reply;
  label: string;
  sendLabel: string;
  /** What sending will do. */
  effect: string;
  action(text: string): Action;
  /** Something else goes with the message, so it may be empty. */
  mayBeEmpty?: boolean;
  /** Beside the button. */
  options?: ReactNode;
  /** Above the field. */
  children?: ReactNode;
}

export function ReplyBox(props: Props) {
  const { reply, label, sendLabel, effect, action, mayBeEmpty, options, children } = props;
  const effectId = useId();
  const text = reply.text.trim();
  const canSend = reply.canWrite && !reply.isOut && (!!text || !!mayBeEmpty);
  const send = () => canSend && reply.send(action(text));
  return (
    <div className="grid grid-cols-1 gap-2 p-3">
      {children}
      <Textarea
        id={REPLY_FIELD}
        aria-label={label}
        aria-describedby={effectId}
        placeholder={label}
        rows={2}
        maxLength={10_000}
        readOnly={reply.isOut}
        className="field-sizing-content max-h-48 min-h-16"
        value={reply.text}
        onChange={reply.edit}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && send()}
      />
      <div className="flex flex-wrap items-center justify-end gap-x-3 gap-y-2">
        <p id={effectId} className="flex-1 basis-64 text-xs text-muted">
          {effect}
        </p>
        {options}
        <Button
          variant={canSend ? 'primary' : 'secondary'}
          icon={SendHorizontal}
          title={t('reply.shortcut')}
          aria-keyshortcuts="Control+Enter Meta+Enter"
          disabled={!canSend}
          onClick={send}
        >
          {sendLabel}
        </Button>
      </div>
    </div>
  );
}
