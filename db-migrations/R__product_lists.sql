-- What the product index needs from the database. Flyway runs this file whenever it has changed, after the change log's.

-- Functions that keep this path find the log from any session.
select set_config('search_path', format('%I, pg_temp', current_schema()), true);

-- A write that changes nothing leaves the version alone.
create or replace function product_count_version() returns trigger language plpgsql as $$
begin
    if (new.id, new.sku, new.name, new.price, new.currency, new.compare_at_price, new.description, new.category,
        new.brand, new.group_code, new.attributes, new.tags, new.images, new.published,
        new.sale_price, new.sale_starts_at, new.sale_ends_at, new.prices)
        is not distinct from
       (old.id, old.sku, old.name, old.price, old.currency, old.compare_at_price, old.description, old.category,
        old.brand, old.group_code, old.attributes, old.tags, old.images, old.published,
        old.sale_price, old.sale_starts_at, old.sale_ends_at, old.prices) then
        return old;
    end if;
    new.version := old.version + 1;
    new.updated_at := clock_timestamp();
    return new;
end $$;

create or replace trigger product_count_version before update on product
    for each row execute function product_count_version();

-- False once a transaction has changed so many products that it logs the whole domain. The rest then need no trigger.
create or replace function availability_has_room() returns boolean
language plpgsql security definer set search_path from current as $$
begin
    return cache_room('updates of availability', 1) >= -1;
end $$;

-- Stock is written too often for cache_track. It logs a product only when that comes into or goes out of stock at some
-- location, so an ordinary reservation runs no trigger function at all. What is not tracked is in stock at every one.
create or replace trigger availability_update after update on stock for each row
    when (case when (old.product_id, old.tracked, old.tracked and old.on_hand > old.reserved)
                 <> (new.product_id, new.tracked, new.tracked and new.on_hand > new.reserved)
        then availability_has_room() end)
    execute function cache_log_row('availability', 'product_id');
create or replace trigger availability_insert after insert on stock referencing new table as new_rows
    execute function cache_log_statement('availability', 'case when on_hand > reserved or not tracked then product_id end');
create or replace trigger availability_delete after delete on stock referencing old table as old_rows
    execute function cache_log_statement('availability', 'case when on_hand > reserved or not tracked then product_id end');
create or replace trigger availability_truncate after truncate on stock
    execute function cache_log_statement('availability', 'product_id');
-- A logical subscriber fires only row triggers.
create or replace trigger availability_replicated after insert or delete on stock for each row
    when (current_query() is null) execute function cache_log_row('availability', 'product_id');

alter table stock enable always trigger availability_update, enable always trigger availability_insert,
    enable always trigger availability_delete, enable always trigger availability_truncate,
    enable replica trigger availability_replicated;

create or replace trigger availability_update after update on stock_location for each row
    when (case when new.tracked and (old.on_hand > old.reserved) <> (new.on_hand > new.reserved)
        then availability_has_room() end)
    execute function cache_log_row('availability', 'product_id');
create or replace trigger availability_insert after insert on stock_location referencing new table as new_rows
    execute function cache_log_statement('availability', 'case when tracked and on_hand > reserved then product_id end');
create or replace trigger availability_delete after delete on stock_location referencing old table as old_rows
    execute function cache_log_statement('availability', 'case when tracked and on_hand > reserved then product_id end');
create or replace trigger availability_truncate after truncate on stock_location
    execute function cache_log_statement('availability', 'product_id');
create or replace trigger availability_replicated after insert or delete on stock_location for each row
    when (current_query() is null) execute function cache_log_row('availability', 'product_id');

alter table stock_location enable always trigger availability_update, enable always trigger availability_insert,
    enable always trigger availability_delete, enable always trigger availability_truncate,
    enable replica trigger availability_replicated;
