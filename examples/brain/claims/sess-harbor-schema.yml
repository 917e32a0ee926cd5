sess_id: sess-harbor-schema
type: debug
scope: wiki/incidents.md
status: closed
agent: database
project: harbor
parent_sess: sess-harbor-booking
story_angle: Rehearse the unique constraint on a copy
opened_at: "2026-03-12T13:40:00Z"
closed_at: "2026-03-12T14:20:00Z"
