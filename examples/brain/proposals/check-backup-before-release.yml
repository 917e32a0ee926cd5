# `content` is the whole new text of the file, so this one can be approved as it is.
proposal:
  id: check-backup-before-release
  trigger: release review
  pattern: Releases wait while someone looks for the last backup
  observed: The last three Harbor releases each stopped at the migration to ask whether a backup existed.
  proposes:
    type: checklist
    file: wiki/release-checklist.md
    change: Check the backup in the same step as the migration.
    content: |
      # Release checklist

      1. The tests pass on the commit that will ship.
      2. The migration was rehearsed, and so was its rollback, from a backup made today.
      3. Someone has used staging from a phone.
      4. A human confirms production.
      5. Errors and latency are watched for half an hour.
  requires: human
