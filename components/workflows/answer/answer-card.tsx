import { FilePlus } from 'lucide-react';
import { useState } from 'react';
import { NoteLink } from '@/components/notes/note-link';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy';
import { Markdown } from '@/components/ui/markdown';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { Answer } from '@/lib/contract/views/answers';
import { CitationList } from './citation-list';
import { noteOfAnswer } from './note-of-answer';

const NewNoteDialog = lazyDialog(() => import('@/components/notes/new-note-dialog'));
const LONGEST_TITLE = 100;

export function AnswerCard({ answer, isFirst }: { answer: Answer; isFirst: boolean }) {
  const { question, text, support, citations } = answer;
  const [keeping, setKeeping] = useState(false);
  const [kept, setKept] = useState<string>();
  const canKeep = useCanWrite() && support !== 'nothing';
  return (
    <Section
      flush
      title={isFirst ? t('ask.answer') : t('ask.answer-to-follow-up')}
      actions={
        kept ? (
          <NoteLink param="file" path={kept} className="text-xs text-accent underline">
            {t('ask.open-kept')}
          </NoteLink>
        ) : (
          canKeep && (
            <Button size="sm" icon={FilePlus} onClick={() => setKeeping(true)}>
              {t('ask.keep')}
            </Button>
          )
        )
      }
    >
      <div className="grid grid-cols-1 gap-3 p-4 wrap-anywhere">
        {(!isFirst || question.length > 80) && (
          <p className="rounded-md bg-accent/8 p-2 text-sm whitespace-pre-line">{question}</p>
        )}
        {support === 'unsupported' && <Notice tone="warn">{t('ask.unsupported')}</Notice>}
        <Markdown>{`\n${text}`}</Markdown>
        {support === 'nothing' && <p className="text-xs text-muted">{t('ask.nothing-found')}</p>}
      </div>
      {citations.length > 0 && <CitationList citations={citations} />}
      {keeping && (
        <NewNoteDialog
          near=""
          draft={{
            title: question.replace(/\s+/g, ' ').slice(0, LONGEST_TITLE),
            content: (title, folder) => noteOfAnswer(answer, title, folder),
            onSaved(path) {
              setKept(path);
              setKeeping(false);
            },
          }}
          onClose={() => setKeeping(false)}
        />
      )}
    </Section>
  );
}
