session_type: release
description: "Ship a version and watch it land"
tier_required: pro

# Loaded by every session.
L0:
  - KERNEL.md
  - PATHS.md
  - brain-compose.local.yml

# Loaded by this kind of session.
L1:
  - now.md
  - agents/deploy.md
  - agents/monitoring.md
  - wiki/release-checklist.md             # followed line by line

# Loaded once a project is named.
L2:
  template: "projets/{project}.md"
  extras:
    - "todo/{project}.md"
  fallback: null

# Fetched on demand; free at boot.
L3:
  - agents/release-notes.md
  - wiki/incidents.md

context_target:
  total_boot: "~4%"
