-- A category that an import creates only for drafts is a draft itself. R__draft_categories.sql publishes it.
alter table dictionary_entry add column draft boolean not null default false;
create index dictionary_entry_drafts on dictionary_entry (dictionary, code) where draft;

-- A SKU as a CSV cell gives it: without Unicode's white space at its ends.
create function trim_sku(sku text) returns text
    language sql immutable parallel safe
    return btrim(sku, E' \t\n\u000b\f\r\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000');

-- Lets an import find the few SKUs that were stored with outer spaces.
create index product_with_spaced_sku on product (sku) where sku <> trim_sku(sku);
