-- The change log's tables as R__change_log.sql needs them.

select pg_advisory_xact_lock('cache_log_state'::regclass::oid::bigint);

-- While a snapshot is open, as during a dump, no dead row can be removed. So each table that a sync rewrites gets an
-- index in which the live rows come last, and a sync reads only that end.
alter table cache_pending_change
    add writer xid8 not null default pg_current_xact_id(),
    replica identity full;
create index on cache_pending_change (writer);

alter table cache_lease
    drop constraint cache_lease_pkey,
    add primary key (expires_at, instance),
    add length interval;

alter table cache_log_state
    drop only_row,
    add primary key (last_position, pruned_position),
    add epoch text, -- part of every name in Redis, and drawn anew whenever all copies are outdated
    add server_started_at timestamptz;

-- Unlogged, so that a failover, a crash or a restored backup finds it empty, and a plain restart does not.
create unlogged table cache_timeline (
    only_row boolean primary key default true check (only_row),
    id       uuid not null default gen_random_uuid()
);

-- It returns more now.
drop function cache_sync;

-- Later migrations may call this, and on a new database they run before the repeatable one that has its current text.
create function cache_untrack(source regclass, domain text) returns void language plpgsql as $$
declare
    name text;
begin
    for name in
        select tgname
        from cache_source s join pg_trigger on tgrelid = s.source
        where (s.source, s.domain) = (cache_untrack.source, cache_untrack.domain)
            and tgname like 'cache\_log\_%\_' || left(md5(s.domain || ' ' || s.key_expression), 8)
    loop
        execute format('drop trigger %I on %s', name, source);
    end loop;
    delete from cache_source s where (s.source, s.domain) = (cache_untrack.source, cache_untrack.domain);
    if not found then
        raise 'The table % is not tracked for the domain "%". The table cache_source lists what is.', source, domain;
    end if;
end $$;
