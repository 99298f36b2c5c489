-- The functions of the change log. docs/consistency.md says why it works. Flyway runs this file whenever it has
-- changed, after all versioned migrations.

-- Functions that keep this path find the log from any session, and cannot be steered to a caller's tables.
select set_config('search_path', format('%I, pg_temp', current_schema()), true);

-- Writing the log

-- Counts changed rows in a setting that ends with the transaction, and returns how many more it may name by key.
create or replace function cache_room(counter text, changed bigint) returns bigint language plpgsql as $$
declare
    setting constant text := 'cache.rows_' || md5(current_schema() || ' ' || counter);
    total   constant bigint := coalesce(nullif(current_setting(setting, true), ''), '0')::bigint + changed;
begin
    return 10000 - set_config(setting, total::text, true)::bigint;
end $$;

-- A key is added if only the new rows have it.
create or replace function cache_log_keys(domain text, old_keys text[], new_keys text[]) returns void
language plpgsql as $$
begin
    insert into cache_pending_change
    select cache_log_keys.domain, key, bool_and(adds)
    from (select unnest(old_keys), false union all select unnest(new_keys), true) touched (key, adds)
    where key is not null
    group by key;
end $$;

-- Logs a change to the whole domain, once for each transaction.
create or replace function cache_log_domain(domain text, adds boolean) returns void language plpgsql as $$
declare
    setting constant text := 'cache.logged_' || md5(current_schema() || ' ' || domain) || '_' || adds;
begin
    if current_setting(setting, true) is distinct from 'yes' then
        insert into cache_pending_change values (domain, null, adds);
        perform set_config(setting, 'yes', true);
    end if;
end $$;

-- The triggers run with their owner's rights, so that a program which may write a tracked table needs none on the log.
create or replace function cache_log_statement() returns trigger
language plpgsql security definer set search_path from current as $$
declare
    domain   constant text := tg_argv[0];
    key      constant text := '(' || tg_argv[1] || ')::text';
    keys_of  constant text := 'select %1$s from %2$s where %1$s is not null';
    rows_of  constant text := 'select %1$s as key, case when %1$s is not null then %2$s end as image from %2$s';
    room     constant bigint := cache_room(domain, 0);
    adds     boolean := tg_op = 'INSERT';
    old_keys text[] := '{}';
    new_keys text[] := '{}';
    changed  bigint;
    olds     refcursor;
    before   record;
    after    record;
begin
    if tg_op = 'TRUNCATE' then
        perform cache_log_domain(domain, false);
        return null;
    elsif tg_op = 'INSERT' then
        execute 'select array(' || format(keys_of, key, 'new_rows') || ' limit 10001)' into new_keys;
    elsif tg_op = 'DELETE' then
        execute 'select array(' || format(keys_of, key, 'old_rows') || ' limit 10001)' into old_keys;
    else
        -- Both tables have the rows in one order. If they had not, equal pairs would still cancel out, and too much
        -- would be logged, never too little. *= compares bytes, so it suits types without equality, such as json.
        open olds no scroll for execute format(rows_of, key, 'old_rows');
        for after in execute format(rows_of, key, 'new_rows') loop
            fetch olds into before;
            continue when coalesce(before.key, after.key) is null or before.image *= after.image;
            old_keys := array_append(old_keys, before.key);
            new_keys := array_append(new_keys, after.key);
            exit when cardinality(new_keys) > room;
        end loop;
        close olds;
    end if;

    changed := greatest(cardinality(old_keys), cardinality(new_keys));
    if changed = 0 then
        return null;
    elsif cache_room(domain, changed) >= 0 then
        perform cache_log_keys(domain, old_keys, new_keys);
        return null;
    elsif tg_op = 'UPDATE' then
        execute format('select exists (%s except %s)', format(keys_of, key, 'new_rows'), format(keys_of, key, 'old_rows'))
        into adds;
    end if;
    perform cache_log_domain(domain, adds);
    return null;
end $$;

-- For the changes that fire no statement trigger: see cache_install.
create or replace function cache_log_row() returns trigger
language plpgsql security definer set search_path from current as $$
declare
    domain  constant text := tg_argv[0];
    key_of  constant text := 'select (' || tg_argv[1] || ')::text from (select ($1).*) changed_row';
    old_key text;
    new_key text;
begin
    if tg_op = 'UPDATE' and old *= new then
        return null;
    end if;
    if tg_op <> 'INSERT' then
        execute key_of into old_key using old;
    end if;
    if tg_op <> 'DELETE' then
        execute key_of into new_key using new;
    end if;
    if coalesce(old_key, new_key) is null then
        return null;
    elsif cache_room('each row of ' || domain, 1) >= 0 then
        perform cache_log_keys(domain, array[old_key], array[new_key]);
    else
        perform cache_log_domain(domain, new_key is not null and new_key is distinct from old_key);
    end if;
    return null;
end $$;

-- Nobody else may attach them to a table.
revoke execute on function cache_log_statement, cache_log_row from public;

-- Tracking tables

-- Refuses a key expression that the triggers could not evaluate, or could get wrong.
create or replace function cache_check_key(source regclass, key_expression text) returns void
language plpgsql set search_path from current as $$
declare
    refusal constant text := 'The key expression "%s" of the table %s %s. If it is tracked already, first call '
        'cache_untrack in a new migration.';
    plan    jsonb;
begin
    begin
        execute format('explain (format json) select (%1$s)::text from jsonb_populate_recordset(null::%2$s, null) '
                       'where (%1$s) is not null', key_expression, source) into plan;
    exception when syntax_error_or_access_rule_violation or feature_not_supported then
        raise using message = format(refusal, key_expression, source, format(
            'is not valid: %s. Make one value from the columns %s', sqlerrm,
            (select string_agg(attname, ', ' order by attnum) from pg_attribute
             where attrelid = source and attnum > 0 and not attisdropped)));
    end;
    if plan @? '$.**.Plans' then
        raise using message = format(refusal, key_expression, source,
            'has a subquery, which misses what other transactions are writing. Use only the row''s own columns, '
            'and add the key to the table if it lacks it');
    end if;
end $$;

-- Gives a tracked table the triggers that it lacks. A table that has them all is not locked.
create or replace function cache_install(source regclass, domain text, key_expression text) returns void
language plpgsql set search_path from current as $$
declare
    partitioned constant boolean := pg_partition_root(source) is not null;
    wanted      record;
begin
    perform cache_check_key(source, key_expression);
    if not partitioned and exists (select from pg_inherits where source in (inhparent, inhrelid)) then
        raise 'The table % uses inheritance, by which rows can change unseen. Partition it instead.', source;
    end if;
    for wanted in
        select *
        from (values
            -- "Always" includes loaders that switch triggers off with session_replication_role.
            ('insert', 'insert', 'referencing new table as new_rows', 'statement', 'always'),
            ('update', 'update', 'referencing old table as old_rows new table as new_rows', 'statement', 'always'),
            ('delete', 'delete', 'referencing old table as old_rows', 'statement', 'always'),
            ('truncate', 'truncate', '', 'statement', 'always'),
            -- Only row triggers pass to partitions, and only they fire in a subscriber, whose worker runs no query.
            ('row', 'insert or update or delete',
             case when partitioned then 'for each row' else 'for each row when (current_query() is null)' end,
             'row', case when partitioned then 'always' else 'replica' end)
        ) triggers (kind, events, clauses, level, firing),
            concat('cache_log_', kind, '_', left(md5(domain || ' ' || key_expression), 8)) name
        where not exists (select from pg_trigger where tgrelid = source and tgname = name)
    loop
        execute format('create trigger %I after %s on %s %s execute function cache_log_%s(%L, %L)',
                       wanted.name, wanted.events, source, wanted.clauses, wanted.level, domain, key_expression);
        execute format('alter table %s enable %s trigger %I', source, wanted.firing, wanted.name);
    end loop;
end $$;

drop procedure if exists cache_create_trigger;

-- Puts a table under the log: a change to a row outdates the copy whose key the expression gives for that row.
-- A row for which it gives null belongs to no key.
create or replace function cache_track(source regclass, domain text, key_expression text) returns void
language plpgsql as $$
begin
    insert into cache_source values (domain, source, key_expression);
    perform cache_install(source, domain, key_expression);
end $$;

-- Undoes every cache_track of this table for this domain.
create or replace function cache_untrack(source regclass, domain text) returns void language plpgsql as $$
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

-- The query that lists a domain's keys, some more than once, or null if no table is tracked for it.
create or replace function cache_keys_query(wanted text) returns text language sql stable
    return (select string_agg(format('select (%1$s)::text from %2$s where (%1$s) is not null', key_expression, source), ' union all ')
            from cache_source join pg_class on pg_class.oid = source where domain = wanted);

-- Reading the log. These functions forbid table scans, which the planner would choose for tables of so few live rows,
-- and which would read every dead row that an open snapshot keeps.

-- Positions follow the clock, so that a restored or new database never issues one a second time.
create or replace function cache_position_at(moment timestamptz) returns bigint language sql stable
    return (extract(epoch from moment) * 1000000)::bigint;

create or replace function cache_state() returns cache_log_state language plpgsql stable set enable_seqscan = off as $$
begin
    return (select s from cache_log_state s order by last_position desc, pruned_position desc limit 1);
end $$;

-- Changes on a failover or a recovery from a backup, either of which may lose commits.
create or replace function cache_current_timeline() returns text language plpgsql as $$
begin
    return left(pg_walfile_name(pg_current_wal_lsn()), 8);
exception when others then
    -- Aurora refuses these functions.
    insert into cache_timeline default values on conflict do nothing;
    return (select id from cache_timeline);
end $$;

-- Differs in a clone and after a restore or a failover, but not after a restart. It also changes when rows may have
-- changed unseen: the log's triggers came, went or were switched off, or a partition was truncated.
create or replace function cache_identity() returns text language plpgsql as $$
begin
    return concat_ws(' ', cache_current_timeline(), (select oid from pg_database where datname = current_database()),
        'cache_change'::regclass::oid,
        (select md5(string_agg(
                    concat_ws(':', oid, tgenabled, case when tgparentid <> 0 then pg_relation_filenode(tgrelid) end),
                    ' ' order by oid))
         from pg_trigger where tgfoid in ('cache_log_statement'::regproc, 'cache_log_row'::regproc)));
end $$;

-- Moves one batch of committed changes into the log, after the given position. The session remembers the snapshot in
-- which it last left none behind, and skips the writers that had ended by then.
create or replace function cache_number_changes(base bigint, batch_size int, out newest bigint, out backlog boolean)
language plpgsql as $$
declare
    setting  constant text := 'cache.numbered_' || 'cache_pending_change'::regclass::oid;
    numbered constant pg_snapshot := coalesce(nullif(current_setting(setting, true), ''), '1:1:');
    running  constant xid8[] := array(select pg_snapshot_xip(numbered));
    snapshot pg_snapshot;
begin
    with moved as (
        delete from cache_pending_change
        where ctid = any (array(
            select ctid from cache_pending_change
            where writer >= pg_snapshot_xmax(numbered) or writer = any (running)
            limit batch_size))
        returning domain, key, adds
    ), logged as (
        insert into cache_change
        select base + row_number() over (), domain, key, bool_or(adds) from moved group by domain, key
        returning position
    )
    select (select max(position) from logged), (select count(*) from moved) = batch_size, pg_current_snapshot()
    into newest, backlog, snapshot;
    if not backlog then
        perform set_config(setting, snapshot::text, false);
    end if;
end $$;

-- Renews the caller's lease, numbers what was committed, and returns who holds a lease.
-- Call it with autocommit on, so that its lock never spans a round trip.
create or replace function cache_sync(caller uuid, applied bigint, lease interval, batch_size int,
    out last_position bigint, out backlog boolean, out settled boolean, out holders uuid[], out positions bigint[],
    out epoch text, out clock bigint)
language plpgsql set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
declare
    current     constant text := cache_identity();
    stored      cache_log_state;
    state       cache_log_state;
    moment      timestamptz;
    other_lease interval;
begin
    -- An advisory lock, since a row lock would have every idle sync write to the state row.
    perform pg_advisory_xact_lock('cache_log_state'::regclass::oid::bigint);
    select * into stored from cache_state();
    state := stored;
    moment := clock_timestamp();
    clock := cache_position_at(moment);

    select coalesce(array_agg(instance), '{}'), coalesce(array_agg(position), '{}'), max(nullif(length, lease))
    into holders, positions, other_lease
    from cache_lease where expires_at > moment and instance <> caller;
    if other_lease is not null then
        raise 'This instance has a sync.lease of %, and a running one has %. Give all the same, and stop all to change it.',
            lease, other_lease;
    end if;

    -- A copy of the database's files looks like a restart. Only an instance that ran before it can tell them apart,
    -- by finding its position in the log.
    if state.identity is distinct from current
        or (applied = 0 and state.server_started_at <> pg_postmaster_start_time())
        or (applied > state.pruned_position and not exists (select from cache_change where position = applied)) then
        -- The database may be older than the caches, and may have forgotten leases that still run.
        state.last_position := greatest(state.last_position + 1, applied + 1, clock);
        state.identity := current;
        state.voided_at := moment;
        state.epoch := right(gen_random_uuid()::text, 12);
        insert into cache_change values (state.last_position, '*', null, true);
        applied := 0;
    end if;
    state.server_started_at := pg_postmaster_start_time();

    select coalesce(n.newest, state.last_position), n.backlog into state.last_position, backlog
    from cache_number_changes(greatest(state.last_position, clock), batch_size) n;
    if state is distinct from stored then
        update cache_log_state s
        set (last_position, identity, voided_at, epoch, server_started_at)
            = (state.last_position, state.identity, state.voided_at, state.epoch, state.server_started_at)
        where (s.last_position, s.pruned_position) = (stored.last_position, stored.pruned_position);
    end if;

    -- The margin covers a jump of the clock that is too small for an instance to notice.
    delete from cache_lease where expires_at > moment and instance = caller;
    insert into cache_lease values (caller, applied, moment + lease + interval '10 ms', lease);

    last_position := state.last_position;
    epoch := state.epoch;
    settled := moment > state.voided_at + lease;
end $$;

-- Whether every other lease holder has reported this position.
create or replace function cache_others_reached(caller uuid, wanted bigint) returns boolean
language plpgsql stable set enable_seqscan = off set jit = off as $$
begin
    return not exists (select from cache_lease where expires_at > now() and instance <> caller and position < wanted);
end $$;

-- Removes one batch of old changes and returns their number. Who has not seen them drops every older copy.
create or replace function cache_prune(retention interval, batch_size int) returns bigint
language plpgsql set enable_seqscan = off set jit = off as $$
declare
    horizon constant bigint := cache_position_at(clock_timestamp() - retention);
    state   cache_log_state;
    removed bigint;
    newest  bigint;
begin
    delete from cache_lease where expires_at < now() - interval '1 minute';
    perform pg_advisory_xact_lock('cache_log_state'::regclass::oid::bigint);
    select * into state from cache_state();
    with pruned as (
        delete from cache_change
        where position = any (array(
            select position from cache_change where position > state.pruned_position and position < horizon
            order by position limit batch_size))
        returning position
    )
    select count(*), max(position) into removed, newest from pruned;
    update cache_log_state set pruned_position = newest
    where removed > 0 and (last_position, pruned_position) = (state.last_position, state.pruned_position);
    return removed;
end $$;

-- The day, with its fraction, by which view counts age.
create or replace function cache_today() returns double precision language sql stable
    return extract(epoch from now()) / 86400;

-- Versioned migrations may have called an earlier cache_track, as they all do on a new database. Their tables get
-- today's checks and triggers here.
delete from cache_source where not exists (select from pg_class where oid = source);
select cache_install(source, domain, key_expression) from cache_source;
