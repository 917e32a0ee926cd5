# Steps that need a person's consent before they start, and who gives it.
# A pattern is a glob over <workflow>:<step>, <type>:<scope> or <type>.
# A deploy waits for a person even with no rule here.
rules:
  - rule_id: releases
    priority: 1
    operation_pattern: "deploy"
    interaction_type: AUTHORIZATION
    approver:
      type: escalation_chain
      chain_id: release-approvers
    timeout_action: ESCALATE
    timeout_seconds: 14400

  - rule_id: billing-code
    priority: 2
    operation_pattern: "code:projets/ledgerline*"
    interaction_type: AUTHORIZATION
    approver:
      type: user
      user_id: owner
    timeout_action: SUSPEND
    timeout_seconds: 86400
