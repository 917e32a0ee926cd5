import { Children, Component, use, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { t } from '@/lib/client/words';
import type { LinkKind } from '@/lib/contract/views/files';
import { ImageNotShown } from './image-not-shown';
import { isTooIntricate, refuseDeepTrees } from './markdown-limits';
import { MarkdownLinks, markLinks } from './markdown-links';

/** Brains list `key: value` facts one a line, which Markdown would run together. */
const listsFacts = (children: ReactNode) =>
  Children.toArray(children).some(
    (text) => typeof text === 'string' && /\n[\p{L}\d_-]+ ?: /u.test(text),
  );

/** A relative link names a file of the brain, which is no URL of the console. */
function BrainLink(props: {
  kind: LinkKind;
  written: string;
  label?: string;
  children: ReactNode;
}) {
  const { kind, written, label, children } = props;
  const renderLink = use(MarkdownLinks);
  if (renderLink) return renderLink(kind, written, children, label);
  if (label !== undefined) return <ImageNotShown alt={label} why={t('ui.image-not-loaded')} />;
  return <span title={written}>{children}</span>;
}

const components: Components = {
  // A file's headings sit below those of the page and the section that show it.
  h1: 'h3',
  h2: 'h4',
  h3: 'h5',
  h4: 'h6',
  h5: 'h6',
  a: ({ href = '', children }) =>
    /^(https?:\/\/|mailto:)/i.test(href) ? (
      <a href={href} target="_blank" rel="noopener noreferrer">
        {children}
      </a>
    ) : (
      <BrainLink kind="path" written={href}>
        {children}
      </BrainLink>
    ),
  // Only `markLinks` makes spans.
  span: ({ node, children }) => (
    <BrainLink
      kind={node?.properties.dataKind === 'code' ? 'code' : 'name'}
      written={String(node?.properties.dataWritten)}
      label={node?.properties.dataLabel?.toString()}
    >
      {children}
    </BrainLink>
  ),
  img: ({ src, alt = '' }) => (
    <BrainLink kind="path" written={String(src ?? '')} label={alt}>
      {alt || String(src)}
    </BrainLink>
  ),
  input: ({ checked }) => (
    <input
      type="checkbox"
      checked={checked}
      disabled
      aria-label={checked ? t('ui.done') : t('ui.to-do')}
    />
  ),
  p: ({ children }) => (
    <p className={listsFacts(children) ? 'whitespace-pre-line' : undefined}>{children}</p>
  ),
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
};

function PlainText({ text }: { text: string }) {
  return (
    <>
      <p className="text-xs text-muted">{t('ui.plain-text-fallback')}</p>
      <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>
    </>
  );
}

/** Whatever the parser throws, the text still shows, and so does the panel around it. */
class PlainOnError extends Component<{ text: string; children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override render() {
    return this.state.failed ? <PlainText text={this.props.text} /> : this.props.children;
  }
}

/** HTML in the source is shown as text: protocols are full of `<placeholders>`. */
export default function MarkdownRenderer({
  children: text,
  linked,
}: {
  children: string;
  linked?: boolean;
}) {
  if (isTooIntricate(text)) return <PlainText text={text} />;
  return (
    <PlainOnError key={text} text={text}>
      <ReactMarkdown
        remarkPlugins={[remarkGfm, refuseDeepTrees, ...(linked ? [markLinks] : [])]}
        components={components}
      >
        {text}
      </ReactMarkdown>
    </PlainOnError>
  );
}
