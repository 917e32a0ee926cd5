# In prose alone: give it its edit with Modify, or accept it as a to-do.
proposal:
  id: name-incident-owner
  trigger: weekly review
  pattern: Follow-ups to incidents are forgotten
  observed: Two follow-ups waited for weeks, because each person thought that another had them.
  proposes:
    type: convention
    file: wiki/incidents.md
    change: End each incident with who follows it up, and by which day.
  requires: human
