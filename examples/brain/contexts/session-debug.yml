session_type: debug
description: "Track down one bug"
tier_required: free

# Loaded by every session.
L0:
  - KERNEL.md
  - PATHS.md
  - brain-compose.local.yml

# Loaded by this kind of session.
L1:
  - now.md
  - agents/debug.md
  - agents/testing.md                     # every fix gets a test

L1_pro:
  - agents/monitoring.md

# Loaded once a project is named.
L2:
  template: "projets/{project}.md"
  extras:
    - "todo/{project}.md"
  fallback: null

# Fetched on demand; free at boot.
L3:
  - agents/database.md
  - wiki/incidents.md

context_target:
  total_boot: "~4%"
