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

    -- An insert cannot skip a row that another transaction is inserting, so it gives up instead.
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
