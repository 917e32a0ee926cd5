sess_id: sess-harbor-booking
type: work
scope: projets/harbor.md
status: open
agent: debug
project: harbor
story_angle: Stop two visitors from booking the same berth
opened_at: "2026-03-12T13:25:00Z"
ttl_hours: 4
