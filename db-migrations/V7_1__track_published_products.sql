-- No cache holds a draft, so a draft has no key: the Bloom filters leave it out, and publishing it adds the key.
select cache_untrack('product', 'products');
select cache_untrack('product', 'product-groups');
select cache_track('product', 'products', 'case when published then id end');
select cache_track('product', 'product-groups', 'case when published then group_code end');
