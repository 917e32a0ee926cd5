# The switches of the Ambient Board. Whatever is not listed is off.
version: 1

agents:
  manifest-checker: true
  claim-auditor: true
  health-checker: true

schedules:
  manifest-sweep: false
