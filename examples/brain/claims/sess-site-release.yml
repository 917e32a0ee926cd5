sess_id: sess-site-release
type: release
scope: projets/studio-site.md
status: closed
agent: deploy
project: studio-site
story_angle: Publish the lighter home page
opened_at: "2026-03-12T09:00:00Z"
closed_at: "2026-03-12T11:05:00Z"
