# A fan-out: one task for each item. Its schedule is off until you switch it on.
workflow: Manifest sweep
description: Checks each session manifest on weekday mornings.
schedule: "0 8 * * 1-5"
concurrency: 2

for_each:
  items: [navigate, work, debug, coach, review, release]
  spawn: manifest-checker
  scope:
    zone: project
    files: ["contexts/session-{{item}}.yml"]
  on_return:
    success: → next_item
    fail: → ESCALATE human   # a broken manifest waits for you
    error: → ESCALATE human

on_complete: "{{success_count}} of {{total}} manifests are sound"

on_escalate:
  notify: human
  wait: true
