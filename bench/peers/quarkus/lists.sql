-- Makes a copy of the service's database into what a shop on SQL alone would have: indexes for its lists, and no log.
alter table product disable trigger user;
alter table product add column text tsvector generated always as (
    to_tsvector('english', name || ' ' || coalesce(brand, '') || ' ' || coalesce(category, '') || ' ' || coalesce(description, ''))) stored;

create index on product using gin (text);
create index on product (price, id);
create index on product (category, id);
create index on product (category, price, id) include (published, brand, group_code);
create index on product (group_code, id);
create index on stock (product_id) where on_hand > reserved or not tracked;

vacuum analyze product, stock;
