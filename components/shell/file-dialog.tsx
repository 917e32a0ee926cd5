import { Eye, Pencil } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { Dialog } from '@/components/ui/dialog';
import { Markdown } from '@/components/ui/markdown';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { FileEditor } from '@/components/write/file-editor';
import { useFileDraft } from '@/components/write/use-file-draft';
import { useView } from '@/lib/client/use-view';

const modes = [
  { value: 'rendered', label: 'Rendered' },
  { value: 'source', label: 'Source' },
] as const;

export default function FileDialog({ path, onClose }: { path: string; onClose(): void }) {
  const view = useView('files/{path}', { path });
  const [mode, setMode] = useState<'rendered' | 'source'>('rendered');
  const { draft } = useFileDraft(path);
  const [editing, setEditing] = useState<boolean>();
  if (editing === undefined && draft) setEditing(true);
  const isMarkdown = /\.md$/i.test(path);
  const isManifest = /^contexts\/session-.*\.ya?ml$/i.test(path);
  return (
    <Dialog
      size="lg"
      title={<span className="font-mono text-[0.8125rem]">{path}</span>}
      onClose={onClose}
      footer={
        view.data && (
          <>
            {view.data.editable ? (
              <Button
                icon={editing ? Eye : Pencil}
                className="mr-auto"
                onClick={() => setEditing(!editing)}
              >
                {editing ? 'Read' : 'Edit'}
              </Button>
            ) : (
              <span className="mr-auto text-xs text-muted">Read-only</span>
            )}
            {isMarkdown && !editing && (
              <SegmentedControl label="Show" value={mode} onChange={setMode} options={modes} />
            )}
            <CopyButton text={view.data.content} label="Copy the file" />
          </>
        )
      }
    >
      {editing ? (
        <FileEditor path={path} lockedKey={isManifest ? 'L0' : undefined} />
      ) : (
        <ViewBoundary view={view} label="this file">
          {({ content, diagnostics }) => (
            <>
              <DiagnosticsList diagnostics={diagnostics} className="mb-4" />
              {!content.trim() && <p className="text-muted">This file is empty.</p>}
              {isMarkdown && mode === 'rendered' ? (
                <Markdown>{content}</Markdown>
              ) : (
                <pre className="font-mono text-xs leading-relaxed wrap-anywhere whitespace-pre-wrap">
                  {content}
                </pre>
              )}
            </>
          )}
        </ViewBoundary>
      )}
    </Dialog>
  );
}
