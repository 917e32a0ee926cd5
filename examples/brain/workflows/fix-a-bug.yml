# This needs a worker with a model, and a project with a repository. Settings has both.
name: Fix a bug
description: Finds the cause, fixes it with a test, and shows you the diff.

inputs:
  bug:
    label: What is wrong?
    description: What happens, and what should happen instead.
    required: true

chain:
  - step: 1
    type: code
    story_angle: "Fix: {{inputs.bug}}"
    agents: [debug]
    instructions: >
      Reproduce the bug and find its cause. Make the smallest change that fixes it, add a test that
      fails without it, and run the tests. Return a summary in Markdown, and the numbers of
      tests.passed and tests.failed.
    review: true   # you read the diff
