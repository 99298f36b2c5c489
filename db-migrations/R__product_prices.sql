-- What a product costs now, and how the start or end of a sale reaches the change log.

-- Functions that keep this path find their tables from any session, and cannot be steered to a caller's.
select set_config('search_path', format('%I, pg_temp', current_schema()), true);

-- Prices. The planner inlines these, so they cost no call.

-- Sale.covers says the same in Java.
create or replace function price_now(regular numeric, sale numeric, starts_at timestamptz, ends_at timestamptz)
    returns numeric language sql stable parallel safe
    return case when sale is null or statement_timestamp() < starts_at or statement_timestamp() >= ends_at
        then regular else sale end;

-- Of one value of product.prices.
create or replace function price_now(entry jsonb) returns numeric language sql stable parallel safe
    return price_now((entry ->> 'price')::numeric, (entry #>> '{sale,price}')::numeric,
                     (entry #>> '{sale,startsAt}')::timestamptz, (entry #>> '{sale,endsAt}')::timestamptz);

-- In the product's own currency unless another is named. Null if it has no price in that one.
create or replace function current_price(item product, currency text default null) returns numeric
    language sql stable parallel safe
    return case when current_price.currency is null or current_price.currency = (item).currency
        then price_now((item).price, (item).sale_price, (item).sale_starts_at, (item).sale_ends_at)
        else price_now((item).prices -> current_price.currency) end;

-- As Java writes an Instant, so that equal times are equal text.
create or replace function utc_text(moment timestamptz) returns text language sql stable parallel safe
    return regexp_replace(to_char(moment at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US'), '(\.000)?000$', '') || 'Z';

-- Builds one value of product.prices.
create or replace function price_entry(price numeric, compare_at_price numeric default null,
    sale_price numeric default null, sale_starts_at timestamptz default null, sale_ends_at timestamptz default null)
    returns jsonb language sql stable parallel safe
    return jsonb_strip_nulls(jsonb_build_object('price', price, 'compareAtPrice', compare_at_price, 'sale',
        case when num_nonnulls(sale_price, sale_starts_at, sale_ends_at) > 0 then jsonb_build_object(
            'price', sale_price, 'startsAt', utc_text(sale_starts_at), 'endsAt', utc_text(sale_ends_at)) end));

-- Noting when sales start and end

create or replace function sale_moments(item product) returns timestamptz[] language sql stable
    return array_remove(array[(item).sale_starts_at, (item).sale_ends_at], null)
        || translate(jsonb_path_query_array((item).prices, '$.*.sale.* ? (@.type() == "string")')::text, '[]', '{}')::timestamptz[];

-- A moment that has passed needs no note, since the write itself is logged.
-- It runs with its owner's rights, so that a program which may write products needs no others. It forbids the table
-- scan that would be planned while there are few notes, and then kept for every row of an import.
create or replace function product_note_sales() returns trigger
language plpgsql security definer set search_path from current set enable_seqscan = off as $$
declare
    before constant timestamptz[] := sale_moments(old);
    after  constant timestamptz[] := sale_moments(new);
begin
    if before = after and old.id = new.id then
        return null;
    end if;
    if before <> '{}' then
        delete from sale_moment where moment = any (before) and product_id = old.id;
    end if;
    if after <> '{}' then
        insert into sale_moment select new.id, moment from unnest(after) moment where moment > clock_timestamp()
        on conflict do nothing;
    end if;
    return null;
end $$;

revoke execute on function product_note_sales from public;

-- A product without a dated sale or a second currency runs no trigger function.
create or replace trigger note_sales_insert after insert on product for each row
    when (coalesce(new.sale_starts_at, new.sale_ends_at) is not null or new.prices <> '{}')
    execute function product_note_sales();
create or replace trigger note_sales_update after update on product for each row
    when ((old.id, old.sale_starts_at, old.sale_ends_at, old.prices)
              is distinct from (new.id, new.sale_starts_at, new.sale_ends_at, new.prices))
    execute function product_note_sales();
create or replace trigger note_sales_delete after delete on product for each row
    when (coalesce(old.sale_starts_at, old.sale_ends_at) is not null or old.prices <> '{}')
    execute function product_note_sales();

alter table product enable always trigger note_sales_insert, enable always trigger note_sales_update,
    enable always trigger note_sales_delete;

-- Logging them

-- Logs the products whose sale has started or ended since the last call, and returns their number. It writes and locks
-- no product, so no writer can hold it up. A write that it cannot see yet commits after the moment, and is logged then.
--
-- It names more keys than a write may, since to outdate every product at the start of a sale is the very avalanche.
create or replace function sale_log_due(most_keys int default 50000) returns bigint
language plpgsql set search_path from current set jit = off as $$
declare
    since timestamptz;
    until timestamptz;
    due   bigint[];
begin
    select logged_until into since from sale_watch for update;
    until := clock_timestamp();
    -- Symmetric, since a clock that was set back takes prices back with it.
    due := array(select distinct product_id from sale_moment
                 where moment > least(since, until) and moment <= greatest(since, until) limit most_keys + 1);
    if cardinality(due) > most_keys then
        perform cache_log_domain(domain, false) from unnest('{products,product-drafts,product-groups}'::text[]) domain;
    else
        insert into cache_pending_change (domain, key, adds)
        select distinct domain, key, false
        from product, lateral (values (case when published then 'products' else 'product-drafts' end, id::text),
                                      ('product-groups', case when published then group_code end)) keys (domain, key)
        where id = any (due) and key is not null;
    end if;
    update sale_watch set logged_until = until;
    return cardinality(due);
end $$;

-- The time until sale_log_due has something to do: none or less if it has now, and null if no sale is planned.
create or replace function sale_next_due() returns interval language sql
    return (select case when logged_until > clock_timestamp() then interval '0'
                        else (select min(moment) from sale_moment where moment > logged_until) - clock_timestamp() end
            from sale_watch);
