// npm runs scripts in the checkout, but a relative folder is meant from where the caller stands.
process.chdir(process.env.INIT_CWD ?? '.');
await import(new URL('../dist/cosmos.js', import.meta.url).href);

export {};
