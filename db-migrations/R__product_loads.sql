-- About what a value takes as JSON. A small one is judged by its stored size, which costs nothing to find.
create or replace function json_size(value anyelement) returns integer
    language sql stable parallel safe as $$
    select case when value is null then 0
                when pg_column_size(value) < 2000 and pg_column_compression(value) is null then pg_column_size(value)
                else octet_length(to_json(value)::text) end
$$;

-- The products with these ids, in that order, up to the first that goes beyond the size, which is marked.
-- It is a loop, so that no large value after that one is read.
create or replace function products_within(ids bigint[], max_bytes bigint, out item product, out beyond boolean)
    returns setof record language plpgsql stable as $$
declare
    room bigint := max_bytes;
begin
    for item in
        select found.* from unnest(ids) with ordinality asked (id, place),
            lateral (select * from product where id = asked.id offset 0) found
        order by asked.place
    loop
        room := room - 400 - json_size(item.name) - json_size(item.description) - json_size(item.attributes)
            - json_size(item.tags) - json_size(item.images) - 2 * json_size(item.prices);
        beyond := room < 0;
        return next;
        exit when beyond;
    end loop;
end $$;
