sess_id: sess-site-review
type: review
scope: todo/studio-site.md
status: closed
agent: code-review
project: studio-site
parent_sess: sess-site-release
story_angle: Review the new image pipeline
opened_at: "2026-03-12T09:15:00Z"
closed_at: "2026-03-12T09:55:00Z"
