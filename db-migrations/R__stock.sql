-- Locks the stock of some products for the rest of the transaction, and returns it. Those in `stocking` get a row if
-- they lack one. What another transaction has locked comes back with a `holder`, which differs from one such
-- transaction to the next, and with figures that mean nothing.
--
-- It waits only for the rows in `awaited`, in the order of their ids, and for a quarter of a second in all. PostgreSQL
-- looks for a deadlock after a whole second, so a program that locks rows in another order is never its victim.
create or replace function stock_try_lock(products bigint[], stocking bigint[], awaited bigint[])
    returns table (id bigint, on_hand bigint, reserved bigint, tracked boolean,
                   published boolean, price numeric, currency text, holder text)
    language plpgsql as $$
declare
    usual_timeout constant text := current_setting('lock_timeout');
    deadline      constant timestamptz := clock_timestamp() + interval '250 ms';
    pinned        bigint[];
    wanted        bigint;
begin
    if cardinality(awaited) > 0 then
        begin
            for wanted in select unnest(awaited) order by 1 loop
                perform set_config('lock_timeout',
                    greatest(1, extract(epoch from deadline - clock_timestamp()) * 1000)::int::text, true);
                perform from stock s where s.product_id = wanted for no key update;
            end loop;
            perform set_config('lock_timeout', usual_timeout, true);
        exception when lock_not_available then
            null; -- The last statement tells which rows are still taken.
        end;
    end if;

    -- Keeps the products from being deleted.
    pinned := array(select p.id from product p where p.id = any (products) for key share skip locked);

    -- An insert cannot skip a row that another transaction is inserting, so it gives up instead. Many rows are first
    -- tried together, which is several times faster.
    if cardinality(stocking) > 1 then
        begin
            set local lock_timeout = '1ms';
            insert into stock (product_id)
            select fresh from unnest(stocking) fresh
            where fresh = any (pinned) and not exists (select from stock s where s.product_id = fresh)
            on conflict do nothing;
            perform set_config('lock_timeout', usual_timeout, true);
        exception when lock_not_available then
            null;
        end;
    end if;
    for wanted in
        select fresh from unnest(stocking) fresh
        where fresh = any (pinned) and not exists (select from stock s where s.product_id = fresh)
    loop
        begin
            set local lock_timeout = '1ms';
            insert into stock (product_id) values (wanted) on conflict do nothing;
            perform set_config('lock_timeout', usual_timeout, true);
        exception when lock_not_available then
            null;
        end;
    end loop;

    return query
        with ours as materialized (
            select * from stock s where s.product_id = any (pinned) for no key update skip locked)
        select p.id, coalesce(ours.on_hand, 0), coalesce(ours.reserved, 0), coalesce(ours.tracked, true),
               p.published, p.price::numeric, p.currency::text,
               case when ours.product_id is null then coalesce(s.xmax::text, '') end
        from product p
        left join stock s on s.product_id = p.id
        left join ours on ours.product_id = p.id
        where p.id = any (products) and (s.product_id is not null or p.id = any (stocking));
end $$;

-- Stock follows the lines of reservations. Each of these functions has the reservation locked before it moves stock,
-- so that lines cannot change while it ends.

create or replace function reservation_hold() returns trigger language plpgsql as $$
declare
    wanted record;
begin
    if exists (select from new_rows
               where (select status from reservation where id = reservation_id for no key update) <> 'HELD') then
        raise restrict_violation using message = 'The reservation has already ended.';
    end if;
    for wanted in select product_id, sum(quantity) as quantity from new_rows group by product_id order by product_id
    loop
        update stock set reserved = reserved + wanted.quantity where product_id = wanted.product_id;
        if not found then
            raise check_violation using message = format('Product %s has no stock.', wanted.product_id);
        end if;
    end loop;
    return null;
end $$;

-- The actor is in the row, so that the confirmations of different callers can share a batch of statements.
create or replace function reservation_end() returns trigger language plpgsql as $$
declare
    outer_reason constant text := coalesce(current_setting('catalog.stock_reason', true), '');
    outer_actor  constant text := coalesce(current_setting('catalog.stock_actor', true), '');
    line         record;
begin
    perform set_config('catalog.stock_reason', 'sale', true),
            set_config('catalog.stock_actor', coalesce(new.ended_by, outer_actor), true),
            set_config('catalog.stock_reservation', new.id::text, true);
    for line in select product_id, quantity from reservation_line where reservation_id = new.id order by product_id
    loop
        update stock
        set reserved = reserved - line.quantity,
            on_hand  = on_hand - case when tracked and new.status = 'CONFIRMED' then line.quantity else 0 end
        where product_id = line.product_id;
    end loop;
    perform set_config('catalog.stock_reason', outer_reason, true),
            set_config('catalog.stock_actor', outer_actor, true),
            set_config('catalog.stock_reservation', '', true);
    return null;
end $$;

create or replace function reservation_drop_line() returns trigger language plpgsql as $$
declare
    state text;
begin
    -- There is no row if the line goes with its whole reservation, which has then ended.
    update reservation set revision = revision + 1 where id = old.reservation_id returning status into state;
    if state = 'HELD' then
        update stock set reserved = reserved - old.quantity where product_id = old.product_id;
    elsif found then
        raise restrict_violation using message = 'The reservation has already ended.';
    end if;
    return null;
end $$;

create or replace function reservation_take_back() returns trigger language plpgsql as $$
declare
    outer_reason constant text := coalesce(current_setting('catalog.stock_reason', true), '');
begin
    update reservation set revision = revision + 1 where id = new.reservation_id and status = 'CONFIRMED';
    if not found then
        raise restrict_violation using message = 'Only what was sold can be returned.';
    end if;
    perform set_config('catalog.stock_reason', 'return', true),
            set_config('catalog.stock_reservation', new.reservation_id::text, true);
    update stock set on_hand = on_hand + (new.returned - old.returned) where product_id = new.product_id and tracked;
    perform set_config('catalog.stock_reason', outer_reason, true),
            set_config('catalog.stock_reservation', '', true);
    return null;
end $$;

create or replace trigger start_unreturned before insert on reservation_line for each row when (new.returned <> 0)
    execute function stock_refuse('Only what was sold can be returned.');
create or replace trigger drop_line after delete on reservation_line for each row
    execute function reservation_drop_line();
create or replace trigger take_back after update on reservation_line for each row when (new.returned > old.returned)
    execute function reservation_take_back();
create or replace trigger keep_lines before update on reservation_line for each row
    when (new.returned < old.returned or to_jsonb(new) - 'returned' <> to_jsonb(old) - 'returned')
    execute function stock_refuse('A line cannot change, except that more of it is returned.');
