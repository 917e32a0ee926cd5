session_type: navigate
description: "Get your bearings and choose what to do next"
tier_required: free

# Loaded by every session.
L0:
  - KERNEL.md
  - PATHS.md
  - brain-compose.local.yml

# Loaded by this kind of session.
L1:
  - now.md
  - focus.md
  - agents/greeter.md#boot-summary

L2: []

# Fetched on demand; free at boot.
L3:
  - wiki/glossary.md

context_target:
  total_boot: "~2%"
