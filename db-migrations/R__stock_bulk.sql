-- Sets rows of stock that the caller has locked. The ledger gets one movement for each row of a statement, with the
-- reason that was last set. So changes share a statement unless their reasons differ, or they follow each other on one
-- product.
create or replace function stock_set_each(products bigint[], amounts bigint[], tracking boolean[], reasons text[])
    returns void language plpgsql as $$
declare
    together record;
begin
    for together in
        select reason, array_agg(product_id) as products, array_agg(on_hand) as amounts, array_agg(tracked) as tracking
        from (select *, row_number() over (partition by product_id order by place) as turn
              from unnest(products, amounts, tracking, reasons)
                  with ordinality asked (product_id, on_hand, tracked, reason, place)) changes
        group by turn, reason
        order by turn
    loop
        perform set_config('catalog.stock_reason', together.reason, true);
        update stock
        set on_hand = together.amounts[array_position(together.products, product_id)],
            tracked = together.tracking[array_position(together.products, product_id)]
        where product_id = any (together.products);
    end loop;
end $$;
