-- A draft category becomes public with its first published product or public child, whoever writes those.

-- Functions below keep this path, on which a caller's temporary tables come last.
select set_config('search_path', format('%I, pg_temp', current_schema()), true);

-- Publishes these entries and the drafts above them.
create or replace function dictionary_publish(name text, codes text[]) returns void
    language sql set search_path from current as $$
    with recursive needed as (
        select code, parent from dictionary_entry where dictionary = name and draft and code = any (codes)
        union
        select entry.code, entry.parent
        from needed join dictionary_entry entry on (entry.dictionary, entry.code) = (name, needed.parent) and entry.draft
    )
    update dictionary_entry set draft = false where dictionary = name and draft and code in (select code from needed)
$$;

-- It runs with its owner's rights, so that a program which may write products needs none on the dictionaries.
create or replace function product_publish_categories() returns trigger
    language plpgsql security definer set search_path from current as $$
begin
    if exists (select from dictionary_entry where dictionary = 'categories' and draft) then
        perform dictionary_publish('categories', array(select distinct category from new_rows where published));
    end if;
    return null;
end $$;

revoke execute on function product_publish_categories from public;

create or replace trigger publish_categories_insert after insert on product referencing new table as new_rows
    execute function product_publish_categories();
create or replace trigger publish_categories_update after update on product referencing new table as new_rows
    execute function product_publish_categories();

create or replace function dictionary_publish_parent() returns trigger
    language plpgsql set search_path from current as $$
begin
    if exists (select from dictionary_entry where (dictionary, code) = (new.dictionary, new.parent) and draft) then
        perform dictionary_publish(new.dictionary, array[new.parent]);
    end if;
    return null;
end $$;

create or replace trigger publish_parent after insert or update of parent, draft on dictionary_entry
    for each row when (not new.draft and new.parent is not null) execute function dictionary_publish_parent();
