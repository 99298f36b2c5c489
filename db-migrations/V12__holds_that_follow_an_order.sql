-- The ledger says who acted. Earlier movements have no actor.
alter table stock_movement add column actor text;
alter table stock_movement alter column actor set default nullif(current_setting('catalog.stock_actor', true), '');
