-- The ledger says who acted. Earlier movements have no actor.
alter table stock_movement add column actor text;
alter table stock_movement alter column actor set default nullif(current_setting('catalog.stock_actor', true), '');

-- The revision rises when a line is dropped or returned, so that whoever has read the lines can tell they are outdated.
alter table reservation
    add column revision bigint not null default 0,
    add column ended_at timestamptz,
    add column ended_by text;

alter table reservation_line
    add column returned bigint not null default 0,
    add constraint reservation_line_returns_sold check (returned between 0 and quantity);

-- R__stock.sql has the rules for lines from here on.
drop trigger keep_lines on reservation_line;

-- Lists, newest first, and the pruning. Plain SQL may have stored a reference that is too long for an index.
create index reservation_by_age on reservation (created_at, id);
create index reservation_by_reference on reservation (left(reference, 255), created_at, id) where reference is not null;
create index reservation_given_up on reservation (created_at, id) where status in ('RELEASED', 'EXPIRED');
create index reservation_line_by_product on reservation_line (product_id);
