-- Gives 1 if :bodies, which is one body, differs from the stock of product :ids in a field that is not :ignored.
select count(*)
from stock
where product_id = :ids
  and nullif(:'bodies', '')::jsonb - :'ignored'::text[] is distinct from jsonb_build_object(
          'productId', product_id, 'onHand', on_hand, 'reserved', reserved, 'available', on_hand - reserved,
          'tracked', tracked, 'locations', jsonb_build_array(jsonb_build_object(
              'location', 'default', 'onHand', on_hand, 'reserved', reserved, 'available', on_hand - reserved))) - :'ignored'::text[];
