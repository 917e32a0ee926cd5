# Who is asked next when nobody answers in time.
# An approver is `owner`, or the name of a link made with `cosmos link create`.
- chain_id: release-approvers
  name: Release approvers
  levels:
    - level: 0
      approvers:
        - type: user
          user_id: owner
      timeout_seconds: 14400   # four hours

    - level: 1                 # a second chance, until the next day
      approvers:
        - type: user
          user_id: owner
      timeout_seconds: 72000

  exhausted_action: EXPIRE     # a release that nobody approves does not ship
  acknowledge_resets_timer: true
