-- Gives stock_location the rules of stock, and keeps it in step with that table and with the dictionary.

-- Functions that keep this path run with their owner's rights, so that a program needs rights only on what it writes.
select set_config('search_path', format('%I, pg_temp', current_schema()), true);

create or replace function stock_location_record_movements() returns trigger
    language plpgsql security definer set search_path from current as $$
begin
    if tg_op = 'INSERT' then
        insert into stock_movement (product_id, location, delta, on_hand)
        select product_id, location, on_hand, on_hand from new_rows where on_hand <> 0;
    elsif tg_op = 'UPDATE' then
        insert into stock_movement (product_id, location, delta, on_hand)
        select product_id, location, sum(after - before), sum(after)
        from (select product_id, location, on_hand as before, 0 as after from old_rows
              union all
              select product_id, location, 0, on_hand from new_rows) as sides
        group by product_id, location
        having sum(after - before) <> 0;
    elsif tg_op = 'DELETE' then
        insert into stock_movement (product_id, location, delta, on_hand)
        select product_id, location, -on_hand, 0 from old_rows where on_hand <> 0;
    else
        insert into stock_movement (product_id, location, delta, on_hand)
        select product_id, location, -on_hand, 0 from stock_location where on_hand <> 0;
    end if;
    return null;
end $$;

create or replace trigger record_insert after insert on stock_location referencing new table as new_rows
    execute function stock_location_record_movements();
create or replace trigger record_delete after delete on stock_location referencing old table as old_rows
    execute function stock_location_record_movements();
create or replace trigger record_truncate before truncate on stock_location
    execute function stock_location_record_movements();

-- One update sells for many reservations. reservation_end then writes a movement for each, in place of these triggers.
create or replace trigger record_update after update on stock referencing old table as old_rows new table as new_rows
    when (pg_trigger_depth() = 0 or current_setting('catalog.stock_selling', true) is distinct from 'on')
    execute function stock_record_movements();
create or replace trigger record_update after update on stock_location
    referencing old table as old_rows new table as new_rows
    when (pg_trigger_depth() = 0 or current_setting('catalog.stock_selling', true) is distinct from 'on')
    execute function stock_location_record_movements();

create or replace trigger keep_held before delete on stock_location for each row when (old.reserved > 0)
    execute function stock_refuse('The product has stock on hold. Confirm or release its reservations first.');
create or replace trigger keep_all_held before truncate on stock_location when (stock_any_held())
    execute function stock_refuse('Stock is on hold. Confirm or release all reservations first.');
create or replace trigger start_unreserved before insert on stock_location for each row when (new.reserved <> 0)
    execute function stock_refuse('stock_location.reserved follows the reservations, and cannot be written.');
create or replace trigger keep_derived before update of product_id, location, reserved, tracked on stock_location
    for each row
    when ((new.product_id, new.location, new.reserved, new.tracked)
              <> (old.product_id, old.location, old.reserved, old.tracked)
          and (pg_trigger_depth() = 0 or (old.reserved > 0 and new.product_id <> old.product_id)))
    execute function stock_refuse('Only on_hand can change in stock_location, and tracked follows the table stock.');

-- A product's row in `stock` is its lock, so nobody adds a location while a transaction decides by those that it has read.
create or replace function stock_location_join_stock() returns trigger
    language plpgsql security definer set search_path from current as $$
begin
    loop
        select tracked into new.tracked from stock where product_id = new.product_id for no key update;
        exit when found;
        insert into stock (product_id) values (new.product_id) on conflict do nothing;
    end loop;
    return new;
end $$;

create or replace trigger join_stock before insert on stock_location for each row
    execute function stock_location_join_stock();

create or replace function stock_lead_locations() returns trigger
    language plpgsql security definer set search_path from current as $$
begin
    if tg_op = 'UPDATE' then
        update stock_location set product_id = new.product_id, tracked = new.tracked where product_id = old.product_id;
    elsif tg_op = 'DELETE' then
        -- Planned for each statement, since one may delete a single row and the next a million.
        execute 'delete from stock_location where product_id in (select product_id from old_rows)';
    else
        delete from stock_location;
    end if;
    return null;
end $$;

create or replace trigger lead_update after update on stock for each row
    when (new.product_id <> old.product_id or new.tracked <> old.tracked) execute function stock_lead_locations();
create or replace trigger lead_delete after delete on stock referencing old table as old_rows
    execute function stock_lead_locations();
create or replace trigger lead_truncate after truncate on stock execute function stock_lead_locations();

-- A location takes its empty rows with it. The foreign key refuses if others are left.
create or replace function stock_close_location() returns trigger
    language plpgsql security definer set search_path from current as $$
begin
    delete from stock_location
    where (location_dictionary, location) = (old.dictionary, old.code) and on_hand = 0 and reserved = 0;
    return old;
end $$;

create or replace trigger close_location before delete on dictionary_entry for each row
    when (old.dictionary = 'locations') execute function stock_close_location();
create or replace trigger keep_default_location before delete on dictionary_entry for each row
    when (old.dictionary = 'locations' and old.code = 'default')
    execute function stock_refuse('The location default always exists.');
create or replace trigger keep_default_location_code before update on dictionary_entry for each row
    when (old.dictionary = 'locations' and old.code = 'default' and (new.dictionary, new.code) <> (old.dictionary, old.code))
    execute function stock_refuse('The location default always exists.');

-- Nobody else may attach them to a table.
revoke execute on function stock_location_record_movements, stock_location_join_stock, stock_lead_locations,
    stock_close_location from public;
