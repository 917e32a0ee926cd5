# Where to find the short and the long form of each agent.
agents:
  orchestrator:
    version: 1
    boot_summary: agents/orchestrator.md#boot-summary
    detail: agents/orchestrator.md#detail
  greeter:
    version: 1
    boot_summary: agents/greeter.md#boot-summary
    detail: agents/greeter.md#detail
  context-loader:
    version: 1
    boot_summary: agents/context-loader.md#boot-summary
    detail: agents/context-loader.md#detail
  claim-keeper:
    version: 1
    boot_summary: agents/claim-keeper.md#boot-summary
    detail: agents/claim-keeper.md#detail
  gatekeeper:
    version: 1
    boot_summary: agents/gatekeeper.md#boot-summary
    detail: agents/gatekeeper.md#detail
  secrets-warden:
    version: 1
    boot_summary: agents/secrets-warden.md#boot-summary
    detail: agents/secrets-warden.md#detail
  scribe:
    version: 1
    boot_summary: agents/scribe.md#boot-summary
    detail: agents/scribe.md#detail
  librarian:
    version: 1
    boot_summary: agents/librarian.md#boot-summary
    detail: agents/librarian.md#detail
  debug:
    version: 1
    boot_summary: agents/debug.md#boot-summary
    detail: agents/debug.md#detail
  code-review:
    version: 1
    boot_summary: agents/code-review.md#boot-summary
    detail: agents/code-review.md#detail
  testing:
    version: 1
    boot_summary: agents/testing.md#boot-summary
    detail: agents/testing.md#detail
  deploy:
    version: 1
    boot_summary: agents/deploy.md#boot-summary
    detail: agents/deploy.md#detail
  security:
    version: 1
    boot_summary: agents/security.md#boot-summary
    detail: agents/security.md#detail
  refactor:
    version: 1
    boot_summary: agents/refactor.md#boot-summary
    detail: agents/refactor.md#detail
  frontend:
    version: 1
    boot_summary: agents/frontend.md#boot-summary
    detail: agents/frontend.md#detail
  accessibility:
    version: 1
    boot_summary: agents/accessibility.md#boot-summary
    detail: agents/accessibility.md#detail
  database:
    version: 1
    boot_summary: agents/database.md#boot-summary
    detail: agents/database.md#detail
  monitoring:
    version: 1
    boot_summary: agents/monitoring.md#boot-summary
    detail: agents/monitoring.md#detail
  release-notes:
    version: 1
    boot_summary: agents/release-notes.md#boot-summary
    detail: agents/release-notes.md#detail
  docs-writer:
    version: 1
    boot_summary: agents/docs-writer.md#boot-summary
    detail: agents/docs-writer.md#detail
  pattern-scribe:
    version: 1
    boot_summary: agents/pattern-scribe.md#boot-summary
    detail: agents/pattern-scribe.md#detail
  manifest-checker:
    version: 1
    boot_summary: agents/manifest-checker.md#boot-summary
    detail: agents/manifest-checker.md#detail
  claim-auditor:
    version: 1
    boot_summary: agents/claim-auditor.md#boot-summary
    detail: agents/claim-auditor.md#detail
  health-checker:
    version: 1
    boot_summary: agents/health-checker.md#boot-summary
    detail: agents/health-checker.md#detail
  coach:
    version: 1
    boot_summary: agents/coach.md#boot-summary
    detail: agents/coach.md#detail
  journal:
    version: 1
    boot_summary: agents/journal.md#boot-summary
    detail: agents/journal.md#detail
  career:
    version: 1
    boot_summary: agents/career.md#boot-summary
    detail: agents/career.md#detail
  week-planner:
    version: 1
    boot_summary: agents/week-planner.md#boot-summary
    detail: agents/week-planner.md#detail
