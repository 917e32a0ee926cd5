# Start here. Both agents are built in, so this runs with no model.
name: Brain checkup
description: Checks the manifests, then asks you what to do about abandoned work.

chain:
  - step: 1
    type: test
    scope: contexts/
    story_angle: Check that every session can boot
    agents: [manifest-checker]
    gate: 0-failures   # go on only if no manifest has a problem

  # One claim of this brain is stale, so the auditor escalates and waits for you.
  - step: 2
    type: search
    scope: [claims/, locks/]
    story_angle: Find stale and overlapping claims
    agents: [claim-auditor]
