create table store (
    id     text primary key,
    name   text not null,
    number bigint unique, -- as printed on receipts
    rating int not null default 0
);
create index on store (rating desc, id);

create table store_hours (
    store_id text not null references store on update cascade on delete cascade,
    day      text not null check (day in ('MONDAY', 'TUESDAY', 'WEDNESDAY', 'THURSDAY', 'FRIDAY', 'SATURDAY', 'SUNDAY')),
    times    text not null,
    primary key (store_id, day)
);

select cache_track('store', 'stores', 'id');
select cache_track('store_hours', 'stores', 'store_id');

select cache_track('store', 'stores-by-number', 'number');

select cache_track('store', 'top-stores', $$'all'$$);
