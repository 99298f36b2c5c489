-- Stock in several places. A row of `stock` is from now on the location `default`, so what is stored, and every
-- statement that names no location, keeps its meaning. Nothing here reads or rewrites the rows that exist.

insert into dictionary_entry (dictionary, code, label) values ('locations', 'default', 'Default') on conflict do nothing;

-- Every other location. R__stock_locations.sql ties its rows to `stock`, since a foreign key would forbid truncating that.
create table stock_location (
    product_id bigint  not null,
    location   text    not null constraint stock_location_not_default check (location <> 'default'),
    on_hand    bigint  not null default 0
        constraint stock_location_on_hand_range check (on_hand between 0 and 1000000000000),
    reserved   bigint  not null default 0 check (reserved >= 0),
    -- A copy of stock.tracked, since a check sees only its own row.
    tracked    boolean not null default true,
    -- A foreign key cannot name a constant.
    location_dictionary text generated always as ('locations') stored,
    primary key (product_id, location),
    constraint stock_location_covers_reserved check (reserved <= on_hand or not tracked),
    constraint stock_location_known foreign key (location_dictionary, location)
        references dictionary_entry (dictionary, code)
) with (fillfactor = 80);

-- Deleting any dictionary's entry looks here.
create index stock_location_by_location on stock_location (location_dictionary, location);

-- All locations, for reading. A product's totals are its sums.
create view stock_level with (security_invoker) as
select product_id, text 'default' as location, on_hand, reserved, tracked from stock
union all
select product_id, location, on_hand, reserved, tracked from stock_location;

-- History has no foreign key: it outlives a location as it outlives a product.
alter table stock_movement add column location text not null default 'default';

-- A row is now the units of one product, from one location, at one price.
alter table reservation_line
    add column location text not null default 'default',
    add column on_sale boolean not null default false;

-- Null charges each product in its own currency.
alter table reservation add column currency text;

-- A locked reservation is now read with its lines, so nothing asks whether they have changed.
alter table reservation drop column revision;

-- A reservation with one of its lines, as R__stock_reservations.sql returns it.
create type reservation_with_line as (
    id uuid, status text, reference text, asked_currency text, created_at timestamptz, expires_at timestamptz,
    position integer, product_id bigint, location text, quantity bigint, price numeric, currency text,
    on_sale boolean, returned bigint);

-- The repeatable migrations create these anew, with other parameters.
drop function if exists stock_try_lock, stock_set_each;
