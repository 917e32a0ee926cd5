session_type: review
description: "Review a change before it merges"
tier_required: pro

# Loaded by every session.
L0:
  - KERNEL.md
  - PATHS.md
  - brain-compose.local.yml

# Loaded by this kind of session.
L1:
  - agents/code-review.md
  - agents/security.md
  - wiki/conventions.md

# Loaded once a project is named.
L2:
  template: "projets/{project}.md"
  extras:
    - "todo/{project}.md"
  fallback: null

# Fetched on demand; free at boot.
L3:
  - agents/accessibility.md

context_target:
  total_boot: "~4%"
