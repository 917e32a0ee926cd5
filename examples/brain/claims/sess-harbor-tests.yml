sess_id: sess-harbor-tests
type: work
scope: todo/harbor.md
status: open
agent: testing
project: harbor
parent_sess: sess-harbor-booking
story_angle: Cover simultaneous bookings with a test
opened_at: "2026-03-12T14:30:00Z"
ttl_hours: 4
