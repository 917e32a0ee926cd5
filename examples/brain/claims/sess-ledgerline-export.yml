sess_id: sess-ledgerline-export
type: work
scope: projets/ledgerline.md
status: open
agent: refactor
project: ledgerline
story_angle: Untangle the rounding in the quarterly export
opened_at: "2026-03-12T07:10:00Z"
ttl_hours: 4
