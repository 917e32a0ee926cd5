# What each tier unlocks. The active tier is set in brain-compose.local.yml.
version: "1.1.0"
kerneluser: true   # false gives the owner the fork view too

feature_sets:

  free:
    description: "Enough to build, fix and keep the brain healthy"
    coach_level: boot       # boot, full or L2
    distillation: false
    sessions:
      - navigate
      - work
      - debug
    agents:
      - orchestrator
      - greeter
      - context-loader
      - claim-keeper
      - gatekeeper
      - secrets-warden
      - scribe
      - debug
      - testing
      - pattern-scribe
      - manifest-checker
      - claim-auditor
      - health-checker

  # Each tier also has everything in the one that it extends.
  featured:
    description: "Adds interface work, writing and coaching"
    extends: free
    coach_level: full
    distillation: true
    sessions:
      extends: free
      add:
        - coach
    agents:
      extends: free
      add:
        - librarian
        - frontend
        - accessibility
        - release-notes
        - docs-writer
        - coach

  pro:
    description: "Adds review, security and shipping"
    extends: featured
    coach_level: full
    distillation: true
    sessions:
      extends: featured
      add:
        - review
        - release
    agents:
      extends: featured
      add:
        - code-review
        - deploy
        - security
        - refactor
        - database
        - monitoring

  full:
    description: "Everything, including agents added later"
    extends: pro
    coach_level: L2
    distillation: true
    sessions: "*"
    agents: "*"
