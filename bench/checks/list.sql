-- Gives 1 if :total is not the number of products in stock that cost up to 500.
select (count(*) is distinct from :total)::integer
from product
join stock on product_id = id
where published and price <= 500 and (on_hand > reserved or not tracked);
