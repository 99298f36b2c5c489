-- Counts the bodies that differ from their product. :ids and :bodies hold one a line, in the same order.
-- :ignored is an array of fields.
select count(*)
from unnest(string_to_array(:'ids', e'\n')::bigint[], string_to_array(:'bodies', e'\n', '')::jsonb[]) answer (id, body)
left join product using (id)
where (body ->> 'updatedAt')::timestamptz is distinct from updated_at
   or jsonb_strip_nulls(body - 'updatedAt' - :'ignored'::text[]) is distinct from jsonb_strip_nulls(jsonb_build_object(
          'id', id, 'sku', sku, 'name', name, 'price', price, 'currency', currency, 'compareAtPrice', compare_at_price,
          'currentPrice', price, 'prices', '{}'::jsonb,
          'description', description, 'category', category, 'brand', brand, 'group', group_code,
          'attributes', attributes, 'tags', tags, 'images', images, 'published', published, 'version', version) - :'ignored'::text[]);
