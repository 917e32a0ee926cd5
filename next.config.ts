import type { NextConfig } from 'next';

const config: NextConfig = {
  output: 'export',
  agentRules: false,
  devIndicators: false,
  // `npm run typecheck` covers the whole project, so the build need not do it a second time.
  typescript: { ignoreBuildErrors: true },
};

export default config;
