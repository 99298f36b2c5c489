-- Lists come from each instance's index, so the table keeps nothing for them.

-- R__product_lists.sql has the trigger that keeps version and updated_at from here on.
drop trigger product_derive on product;
drop function product_derive, search_words, search_sort_name, search_fold;

-- Deleting a category still looks for its products, and an article for its variants.
drop index product_by_price, product_by_name, product_by_category_price, product_by_brand, product_by_tag, product_by_word;
alter table product drop column sort_name, drop column words;

-- The index holds drafts too, for the writers' lists.
select cache_track('product', 'product-drafts', 'case when not published then id end');
