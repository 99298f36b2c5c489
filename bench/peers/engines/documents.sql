-- Prints each published product as a line of the service's JSON, with the three fields that lists need besides.
select jsonb_build_object(
    'id', id, 'sku', sku, 'name', name, 'price', price, 'currency', currency, 'compareAtPrice', compare_at_price,
    'description', description, 'category', category, 'brand', brand, 'group', group_code, 'attributes', attributes,
    'tags', tags, 'images', images, 'published', published, 'version', version, 'updatedAt', updated_at,
    'categories', array[category, parent], 'label', label, 'inStock', coalesce(on_hand > reserved or not tracked, false))
from product
join dictionary_entry on dictionary = 'categories' and code = category
left join stock on product_id = id
where published
order by id;
