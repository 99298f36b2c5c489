-- Locks the stock of some products for the rest of the transaction, and returns it. Those in `stocking` get a row if
-- they lack one. What another transaction has locked comes back with a `holder`, which differs from one such
-- transaction to the next, and with figures that mean nothing.
--
-- It waits only for the rows in `awaited`, in the order of their ids, and for a quarter of a second in all. PostgreSQL
-- looks for a deadlock after a whole second, so a program that locks rows in another order is never its victim.
--
-- The arrays have the locations but `default`, and the currencies with the product's own first. Planning would take
-- longer than the work, so each statement keeps one plan, and is written to find rows by key at any size of the tables.
create or replace function stock_try_lock(products bigint[], stocking bigint[], awaited bigint[])
    returns table (id bigint, holder text, published boolean, on_hand bigint, reserved bigint, tracked boolean,
                   locations text[], on_hand_there bigint[], reserved_there bigint[],
                   currencies text[], current_prices numeric[], on_sale boolean[])
    language plpgsql set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
declare
    usual_timeout constant text := current_setting('lock_timeout');
    deadline      constant timestamptz := clock_timestamp() + interval '250 ms';
    pinned        bigint[];
    locked        bigint[];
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
            where fresh = any (pinned) and (select true from stock s where s.product_id = fresh) is null
            on conflict do nothing;
            perform set_config('lock_timeout', usual_timeout, true);
        exception when lock_not_available then
            null;
        end;
    end if;
    for wanted in
        select fresh from unnest(stocking) fresh
        where fresh = any (pinned) and (select true from stock s where s.product_id = fresh) is null
    loop
        begin
            set local lock_timeout = '1ms';
            insert into stock (product_id) values (wanted) on conflict do nothing;
            perform set_config('lock_timeout', usual_timeout, true);
        exception when lock_not_available then
            null;
        end;
    end loop;

    locked := array(select s.product_id from stock s where s.product_id = any (pinned) for no key update skip locked);

    -- A statement of its own, so that it sees every location that was added before the lock.
    return query
        select p.id, case when p.id = any (locked) then other.holder else coalesce(s.xmax::text, '') end,
               p.published, s.on_hand, s.reserved, s.tracked, other.locations, other.on_hand, other.reserved,
               priced.currencies, priced.amounts, priced.on_sale
        from product p
        left join lateral (select *, xmax from stock where product_id = p.id limit 1) s on true
        cross join lateral (
            select array_agg(l.location) as locations, array_agg(ours.on_hand) as on_hand,
                   array_agg(ours.reserved) as reserved, max(l.xmax::text) filter (where ours.on_hand is null) as holder
            from stock_location l
            left join lateral (select m.on_hand, m.reserved from stock_location m
                               where (m.product_id, m.location) = (l.product_id, l.location)
                               for no key update skip locked) ours on true
            where l.product_id = p.id and p.id = any (locked)) other
        cross join lateral (
            select array_agg(code) as currencies, array_agg(current_price(p, code)) as amounts,
                   array_agg(current_price(p, code) <> coalesce((p.prices -> code -> 'price')::numeric, p.price)) as on_sale
            from unnest(p.currency::text || array(select jsonb_object_keys(p.prices))) code) priced
        where p.id = any (products) and (s.product_id is not null or p.id = any (stocking));
end $$;
