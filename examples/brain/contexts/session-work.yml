session_type: work
description: "Build a feature on one project"
tier_required: free

# Loaded by every session.
L0:
  - KERNEL.md
  - PATHS.md
  - brain-compose.local.yml

# Loaded by this kind of session.
L1:
  - now.md                                # where the last session stopped
  - focus.md                              # what matters this week
  - agents/debug.md
  - agents/testing.md#boot-summary
  - wiki/conventions.md

L1_featured:
  - agents/frontend.md
  - agents/coach.md#boot-summary

L1_pro:
  - agents/code-review.md
  - agents/security.md#boot-summary

# Loaded once a project is named.
L2:
  template: "projets/{project}.md"
  extras:
    - "todo/{project}.md"
  fallback: null

# Fetched on demand; free at boot.
L3:
  - agents/refactor.md
  - agents/database.md

context_target:
  total_boot: "~5%"
