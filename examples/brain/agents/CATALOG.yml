# One line about each agent. The tiers in brain-compose.yml have the last word.
version: "1.0.0"

agents:
  - id: orchestrator
    tier: free
    description: "Splits a request into tasks and sends each to the right agent"
  - id: greeter
    tier: free
    description: "Opens a session and says where the last one stopped"
  - id: context-loader
    tier: free
    description: "Loads the layers that a session manifest asks for"
  - id: claim-keeper
    tier: free
    description: "Opens and closes claims so that sessions do not collide"
  - id: gatekeeper
    tier: free
    description: "Decides which agents and sessions the active tier unlocks"
  - id: secrets-warden
    tier: free
    description: "Stops credentials from reaching a prompt, a log or a commit"
  - id: scribe
    tier: free
    description: "Records decisions and keeps now.md current"
  - id: librarian
    tier: featured
    description: "Keeps the wiki short, linked and free of duplicates"
  - id: debug
    tier: free
    description: "Finds the cause of a bug before changing any code"
  - id: code-review
    tier: pro
    description: "Reviews a change for correctness, clarity and risk"
  - id: testing
    tier: free
    description: "Writes and runs the tests that a change needs"
  - id: deploy
    tier: pro
    description: "Ships a tested build and keeps the way back open"
  - id: security
    tier: pro
    description: "Checks login, input handling and dependencies"
  - id: refactor
    tier: pro
    description: "Improves structure without changing behaviour"
  - id: frontend
    tier: featured
    description: "Builds pages from the studio design system"
  - id: accessibility
    tier: featured
    description: "Checks that pages work by keyboard and screen reader"
  - id: database
    tier: pro
    description: "Plans schema changes and tunes slow queries"
  - id: monitoring
    tier: pro
    description: "Watches errors and latency after a release"
  - id: release-notes
    tier: featured
    description: "Turns merged changes into notes that a client can read"
  - id: docs-writer
    tier: featured
    description: "Writes guides and checks every command in them"
  - id: pattern-scribe
    tier: free
    description: "Notices what keeps happening and logs it as a pattern"
  - id: manifest-checker
    tier: free
    description: "Checks that session manifests name real files and fit their budget"
  - id: claim-auditor
    tier: free
    description: "Finds claims that are stale or that overlap"
  - id: health-checker
    tier: free
    description: "Checks the brain against its constitution"
  - id: coach
    tier: featured
    description: "Gives honest feedback on how the work is going"
  - id: journal
    tier: full
    description: "Keeps a private weekly reflection"
  - id: career
    tier: full
    description: "Turns finished work into evidence of skill"
  - id: week-planner
    tier: full
    description: "Plans a week that leaves room for the unexpected"
