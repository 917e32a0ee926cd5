/** Over plain HTTP there is no `navigator.clipboard`, so the older command stands in. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    let copied = false;
    const supply = (event: ClipboardEvent) => {
      event.preventDefault();
      event.clipboardData?.setData('text/plain', text);
      copied = true;
    };
    document.addEventListener('copy', supply);
    document.execCommand('copy');
    document.removeEventListener('copy', supply);
    return copied;
  }
}
