-- What each instance last said about itself, so that any of them can answer operators for all. Each rewrites its row
-- every second. Nothing here is worth keeping, so the table is unlogged: it costs no WAL and no replication.
create unlogged table if not exists instance_report (
    instance    uuid primary key,
    reported_at timestamptz not null,
    report      bytea not null -- JSON, whose keys may hold what text and jsonb refuse
);
