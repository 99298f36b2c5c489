-- How stock follows reservations, and the statements that the reservations of one transaction share.
--
-- Some functions forbid table scans. A session keeps its plans, and a sale can begin with empty tables and fill them
-- within seconds.

-- A function that keeps this path runs with its owner's rights.
select set_config('search_path', format('%I, pg_temp', current_schema()), true);

-- Moves one location's figures. `counted` tells whether the stock is tracked, and is null if there is no such row.
create or replace function stock_shift(product bigint, place text, units bigint, held bigint,
    out remaining bigint, out counted boolean) language plpgsql as $$
begin
    if place = 'default' then
        update stock set on_hand = on_hand + case when tracked then units else 0 end, reserved = reserved + held
        where product_id = product
        returning on_hand, tracked into remaining, counted;
    else
        update stock_location set on_hand = on_hand + case when tracked then units else 0 end, reserved = reserved + held
        where product_id = product and location = place
        returning on_hand, tracked into remaining, counted;
    end if;
end $$;

-- Each trigger has the reservation locked before it moves stock, so that lines cannot change while it ends.

create or replace function reservation_hold() returns trigger language plpgsql as $$
declare
    wanted record;
begin
    if exists (select from new_rows
               where (select status from reservation where id = reservation_id for no key update) <> 'HELD') then
        raise restrict_violation using message = 'The reservation has already ended.';
    end if;
    for wanted in
        select product_id, location, sum(quantity)::bigint as quantity from new_rows group by 1, 2 order by 1, 2
    loop
        continue when (stock_shift(wanted.product_id, wanted.location, 0, wanted.quantity)).counted is not null;
        if wanted.location = 'default' then
            raise check_violation using message = format('Product %s has no stock.', wanted.product_id);
        end if;
        -- Stock that is not tracked can be held where there has never been any. For other stock, the check refuses.
        insert into stock_location (product_id, location) values (wanted.product_id, wanted.location)
        on conflict do nothing;
        perform stock_shift(wanted.product_id, wanted.location, 0, wanted.quantity);
    end loop;
    return null;
end $$;

-- Updates each row of stock once, however many reservations the statement ends, and gives each sold line a movement.
create or replace function reservation_end() returns trigger
    language plpgsql security definer set search_path from current set enable_seqscan = off set jit = off as $$
declare
    outer_actor constant text := nullif(current_setting('catalog.stock_actor', true), '');
    ending      record;
    shifted     record;
begin
    perform set_config('catalog.stock_selling', 'on', true);
    for ending in
        select product_id, location, sum(quantity)::bigint as freed,
               coalesce(sum(quantity) filter (where status = 'CONFIRMED'), 0)::bigint as sold,
               array_agg(id) filter (where status = 'CONFIRMED') as sales,
               array_agg(quantity) filter (where status = 'CONFIRMED') as quantities,
               array_agg(ended_by) filter (where status = 'CONFIRMED') as actors
        from (select id, max(status) as status, max(ended_by) as ended_by
              from (select id, status, ended_by from new_rows where status <> 'HELD'
                    union all
                    select id, null, null from old_rows where status = 'HELD') sides
              group by id
              having count(*) = 2) ended
        cross join lateral (select * from reservation_line where reservation_id = id order by position) line
        group by 1, 2
        order by 1, 2
    loop
        shifted := stock_shift(ending.product_id, ending.location, -ending.sold, -ending.freed);
        continue when ending.sold = 0 or shifted.counted is not true;
        insert into stock_movement (product_id, location, delta, on_hand, reason, reservation_id, actor)
        select ending.product_id, ending.location, -quantity,
               shifted.remaining + ending.sold - sum(quantity) over (order by turn),
               'sale', id, coalesce(actor, outer_actor)
        from unnest(ending.sales, ending.quantities, ending.actors) with ordinality sale (id, quantity, actor, turn)
        order by turn;
    end loop;
    perform set_config('catalog.stock_selling', '', true);
    return null;
end $$;

revoke execute on function reservation_end from public;

create or replace function reservation_drop_line() returns trigger language plpgsql as $$
declare
    state text;
begin
    -- There is no row if the line goes with its whole reservation, which has then ended.
    select status into state from reservation where id = old.reservation_id for no key update;
    if state = 'HELD' then
        perform stock_shift(old.product_id, old.location, 0, -old.quantity);
    elsif found then
        raise restrict_violation using message = 'The reservation has already ended.';
    end if;
    return null;
end $$;

create or replace function reservation_take_back() returns trigger language plpgsql as $$
declare
    outer_reason constant text := coalesce(current_setting('catalog.stock_reason', true), '');
    units        constant bigint := new.returned - old.returned;
begin
    perform from reservation where id = new.reservation_id and status = 'CONFIRMED' for no key update;
    if not found then
        raise restrict_violation using message = 'Only what was sold can be returned.';
    end if;
    perform set_config('catalog.stock_reason', 'return', true),
            set_config('catalog.stock_reservation', new.reservation_id::text, true);
    if (stock_shift(new.product_id, new.location, units, 0)).counted is null then
        -- The location has been deleted since.
        perform stock_shift(new.product_id, 'default', units, 0);
    end if;
    perform set_config('catalog.stock_reason', outer_reason, true),
            set_config('catalog.stock_reservation', '', true);
    return null;
end $$;

create or replace trigger end_hold after update on reservation referencing old table as old_rows new table as new_rows
    execute function reservation_end();
create or replace trigger start_unreturned before insert on reservation_line for each row when (new.returned <> 0)
    execute function stock_refuse('Only what was sold can be returned.');
create or replace trigger drop_line after delete on reservation_line for each row
    execute function reservation_drop_line();
create or replace trigger take_back after update on reservation_line for each row when (new.returned > old.returned)
    execute function reservation_take_back();
create or replace trigger keep_lines before update on reservation_line for each row
    when (new.returned < old.returned or to_jsonb(new) - 'returned' <> to_jsonb(old) - 'returned')
    execute function stock_refuse('A line cannot change, except that more of it is returned.');

-- What the service calls. Its JSON is that of the records Hold and Lot.

-- Newest first. A reservation without lines is one row, with nulls.
create or replace function reservation_read(ids uuid[]) returns setof reservation_with_line
    language plpgsql stable set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
begin
    return query
        select r.id, r.status, r.reference, r.currency, r.created_at, r.expires_at,
               l.position, l.product_id, l.location, l.quantity, l.price, l.currency, l.on_sale, l.returned
        -- The offset keeps the planner from walking the index by age, which has the order.
        from (select * from reservation where id = any (ids) offset 0) r
        left join lateral (select * from reservation_line where reservation_id = r.id order by position) l on true
        order by r.created_at desc, r.id desc, l.position;
end $$;

-- Leaves out what another transaction has locked. It reads after it has locked, so the lines are current.
create or replace function reservation_try_lock(ids uuid[]) returns setof reservation_with_line
    language plpgsql set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
declare
    locked constant uuid[] := array(select id from reservation where id = any (ids) for update skip locked);
begin
    return query select * from reservation_read(locked);
end $$;

create or replace function reservation_add_lines(holds jsonb) returns void language plpgsql as $$
begin
    insert into reservation_line (reservation_id, position, product_id, location, quantity, price, currency, on_sale)
    select hold.id, lot.*
    from jsonb_to_recordset(holds) hold (id uuid, lots jsonb),
        jsonb_to_recordset(hold.lots) lot (position integer, "productId" bigint, location text, quantity bigint,
                                           price numeric, currency text, "onSale" boolean);
end $$;

create or replace function reservation_replace_lines(hold jsonb) returns void
    language plpgsql set enable_seqscan = off set jit = off as $$
begin
    delete from reservation_line where reservation_id = (hold ->> 'id')::uuid;
    perform reservation_add_lines(jsonb_build_array(hold));
end $$;

-- Ends some holds, given as {"<id>": {"status", "actor"}}, and then begins others, which may take what those have freed.
create or replace function reservation_save(ends jsonb, begun jsonb) returns void
    language plpgsql set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
begin
    if ends <> '{}' then
        update reservation
        set status = upper(ends -> id::text ->> 'status'), ended_by = ends -> id::text ->> 'actor', ended_at = now()
        where id = any (array(select jsonb_object_keys(ends)::uuid));
    end if;
    if begun <> '[]' then
        insert into reservation (id, reference, currency, created_at, expires_at)
        select * from jsonb_to_recordset(begun) hold (
            id uuid, reference text, currency text, "createdAt" timestamptz, "expiresAt" timestamptz);
        perform reservation_add_lines(begun);
    end if;
end $$;
