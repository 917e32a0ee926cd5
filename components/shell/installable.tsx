/** Lets the browser install the page as a window of its own. React moves these to the head. */
export function Installable({ app }: { app: 'cosmos' | 'wall' }) {
  return (
    <>
      {/* Next's own link would ask for the manifest without the login cookie, and be refused. */}
      <link rel="manifest" href={`/${app}.webmanifest`} crossOrigin="use-credentials" />
      <link rel="apple-touch-icon" href={`/icons/${app}-maskable.png`} />
    </>
  );
}
