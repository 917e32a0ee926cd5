session_type: coach
description: "Look back on the week"
tier_required: featured

# Loaded by every session.
L0:
  - KERNEL.md
  - PATHS.md
  - brain-compose.local.yml

# Loaded by this kind of session.
L1:
  - focus.md
  - agents/coach.md
  - profil/objectifs.md

L2: []

# Fetched on demand; free at boot.
L3:
  - agents/journal.md

context_target:
  total_boot: "~3%"
