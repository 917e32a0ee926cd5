# These agents need a model: connect one over MCP and give it the `work` prompt,
# or start Cosmos with --executor. Until then, the first step waits and says so.
name: Harbor release
description: Fixes, tests, reviews and ships, with a person at the last two steps.

chain:
  - step: 1
    type: code
    scope: projets/harbor.md
    story_angle: Stop two visitors from booking the same berth
    agents: [debug]
    timeout: 30m
    retries: 1

  - step: 2
    type: test
    scope: projets/harbor.md
    story_angle: Run the booking tests
    agents: [testing]
    gate: 0-failures

  - step: 3
    type: review
    scope: projets/harbor.md
    story_angle: Judge whether the fix can ship
    agents: [code-review]
    on_verdict: { GO: 4, NON_CONFORME: 1 }   # a refusal goes back to the fix

  - step: 4
    type: brain-write
    scope: projets/harbor.md
    story_angle: Write the release notes
    agents: [release-notes]
    review: true   # you approve, reject or ask for changes

  # A deploy always waits for a person; ambient/authorization-policy.yml says who.
  - step: 5
    type: deploy
    scope: projets/harbor.md
    story_angle: Ship to production
    agents: [deploy]
