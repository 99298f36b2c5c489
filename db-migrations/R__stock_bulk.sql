-- Sets stock that the caller has locked. The ledger gets one movement for each row of a statement, with the reason that
-- was last set. So changes share a statement unless their reasons differ, or they follow each other on one product.
create or replace function stock_set_each(
    products bigint[], places text[], amounts bigint[], tracking boolean[], reasons text[], actor text)
    returns void language plpgsql as $$
declare
    together record;
begin
    perform set_config('catalog.stock_actor', coalesce(actor, ''), true);
    for together in
        select reason, array_agg(product_id) as products, array_agg(location) as places, array_agg(on_hand) as amounts,
               array_agg(tracked) as tracking
        from (select *, row_number() over (partition by product_id order by arrival) as turn
              from unnest(products, places, amounts, tracking, reasons)
                  with ordinality asked (product_id, location, on_hand, tracked, reason, arrival)) changes
        group by turn, reason
        order by turn
    loop
        perform set_config('catalog.stock_reason', together.reason, true);
        if 'default' <> any (together.places) then
            -- Tracking ends first and begins last, since only untracked stock may be below what is reserved.
            update stock set tracked = false
            where product_id = any (together.products) and tracked
                and not together.tracking[array_position(together.products, product_id)];
            insert into stock_location (product_id, location, on_hand)
            select * from unnest(together.products, together.places, together.amounts) asked (product_id, location, on_hand)
            where location <> 'default'
            on conflict (product_id, location) do update set on_hand = excluded.on_hand;
        end if;
        update stock
        set (on_hand, tracked) = (
            select case when together.places[i] = 'default' then together.amounts[i] else on_hand end, together.tracking[i]
            from array_position(together.products, product_id) i)
        where product_id = any (together.products);
    end loop;
end $$;
