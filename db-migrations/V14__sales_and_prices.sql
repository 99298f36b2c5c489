-- Sales, and prices in other currencies. They stand in the product's own row, so a load needs no join and a write keeps
-- one version. Nothing here reads or rewrites the rows that exist.

-- The checks keep this path, since a restore runs them with none.
select set_config('search_path', format('%I, pg_temp', current_schema()), true);

create function is_price(amount numeric, currency text) returns boolean
    language sql immutable parallel safe
    return amount >= 0 and amount < 1e12 and amount = round(amount, currency_decimals(currency));

create function is_sale(price numeric, starts_at timestamptz, ends_at timestamptz, currency text) returns boolean
language plpgsql immutable parallel safe set search_path from current as $$
begin
    return is_price(price, currency) is true
        and (starts_at < ends_at and least(starts_at, ends_at) >= '1970-01-01Z'
             and greatest(starts_at, ends_at) < '10000-01-01Z') is not false;
end $$;

-- The column has the API's shape, less what would be null. Its times are in UTC, so that no session's settings change
-- what they mean.
create function are_prices(prices jsonb, own_currency text) returns boolean
language plpgsql immutable parallel safe set search_path from current as $$
declare
    utc constant text := '^"[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]{1,6})?Z"$';
    currency text;
    entry    jsonb;
    sale     jsonb;
    entries  integer := 0;
begin
    if jsonb_typeof(prices) <> 'object' then
        return false;
    end if;
    for currency, entry in select * from jsonb_each(prices) loop
        entries := entries + 1;
        sale := entry -> 'sale';
        -- The shape first, so that the casts below are safe.
        if entries > 50 or currency !~ '^[A-Z]{3}$' or currency = own_currency
            or jsonb_typeof(entry -> 'price') is distinct from 'number'
            or jsonb_typeof(entry -> 'compareAtPrice') <> 'number'
            or sale is not null and jsonb_typeof(sale -> 'price') is distinct from 'number'
            or (sale -> 'startsAt')::text !~ utc or (sale -> 'endsAt')::text !~ utc then
            return false;
        end if;
        if entry - '{price,compareAtPrice,sale}'::text[] <> '{}' or sale - '{price,startsAt,endsAt}'::text[] <> '{}'
            or not is_price((entry -> 'price')::numeric, currency)
            or not is_price((entry -> 'compareAtPrice')::numeric, currency)
            or sale is not null and not is_sale((sale -> 'price')::numeric, (sale ->> 'startsAt')::timestamptz,
                                                (sale ->> 'endsAt')::timestamptz, currency) then
            return false;
        end if;
    end loop;
    return true;
end $$;

-- "Not valid" spares the scan: the rows that exist have neither, and every later write is checked.
alter table product
    add column sale_price numeric,
    add column sale_starts_at timestamptz,
    add column sale_ends_at timestamptz,
    add column prices jsonb not null default '{}',
    add constraint product_sale_valid check (num_nonnulls(sale_price, sale_starts_at, sale_ends_at) = 0
        or is_sale(sale_price, sale_starts_at, sale_ends_at, currency)) not valid,
    add constraint product_prices_valid check (prices = '{}' or are_prices(prices, currency)) not valid;

-- When a product's sales start and end, in any currency. R__product_prices.sql keeps it, and logs those that have come.
create table sale_moment (
    product_id bigint not null,
    moment     timestamptz not null,
    primary key (moment, product_id)
);

create table sale_watch (
    only_row     boolean primary key default true check (only_row),
    logged_until timestamptz not null
);
insert into sale_watch (logged_until) values (now());
