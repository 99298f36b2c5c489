package shop.catalog.product.transfer.load;

import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import shop.catalog.product.transfer.format.Format.Matching;
import shop.catalog.product.transfer.sql.Transaction;

/**
 * Gives each staged row the SKU of the product that it means. Shops repeat SKUs, change them and leave them out, so a
 * variant claims the first of these that it can: the product that is known to be it, its own SKU, a derived one.
 * No stored SKU changes, and so neither the order of the rows nor missing ones matter when the file comes again.
 */
final class SkuMatcher {

    private static final String ROWS = """
            select own.line, own.sku, own.sku_given, own.derived_sku, own.former_sku, own.option_values,
                   coalesce(parent.group_code, own.group_code) as article, coalesce(own.name, parent.name) as name,
                   case when own.option_values is null then own.attributes
                        when own.option_names[1] = '' and parent.key is not null
                            then jsonb_object(parent.option_names, own.option_values) - ''
                        else jsonb_object(own.option_names, own.option_values) - '' end as options
            from staged own left join parent on parent.key = own.parent
            where own.sells and own.sku is not null""";

    // Most rows leave no doubt, and one join spares them the further steps.
    private static final String CLAIM_PLAIN = """
            create temporary table claim on commit drop as
            select line, variant.sku
            from ({rows}) variant left join product stored on stored.sku = variant.sku collate "default"
            where not exists (select from (select sku from staged where sells group by sku having count(*) > 1) repeated
                              where repeated.sku = variant.sku)
                and {plain};
            analyze claim""";

    private static final String PLAIN_BY_OPTIONS = """
            case when stored.id is null then not exists (select from product where group_code = article)
                 else (stored.group_code, stored.attributes) = (article, options) end""";

    private static final String PLAIN_BY_SKU = """
            option_values is null
                and not exists (select from product where sku_given and product.sku = derived_sku collate "default")
                and not exists (select from product where product.sku = former_sku)
                and not exists (select from product where product.sku = ({spare}) collate "default")""";

    // Rows that say the same are one variant: its stock at two locations, or a repeat that the checker refuses.
    private static final String VARIANTS = """
            create temporary table variant on commit drop as
            select *, count(*) over (partition by sku) > 1 as repeated
            from (select distinct on (sku, derived_sku, option_values collate "C") *
                  from ({rows}) doubtful
                  where not exists (select from claim where claim.line = doubtful.line)
                  order by sku, derived_sku, option_values collate "C", line) rows;
            analyze variant (line, sku, derived_sku, article)""";

    /** For when a real SKU has taken the derived one. */
    private static final String SPARE = """
            left(variant.derived_sku, 245) || '--' || left(md5(concat(variant.sku, variant.option_values)), 8)""";

    private static final String CLAIM_KNOWN = """
            with candidate as (
                select line, stored.sku, case when stored.sku = variant.sku then 0 else 1 end as rank
                from variant
                join (select group_code, attributes, min(sku collate "C") as sku
                      from product where group_code in (select article from variant)
                      group by group_code, attributes having count(*) = 1) stored
                    on (stored.group_code, stored.attributes) = (article, options)
                where {byOptions} and (options <> '{}' or '' = all (option_values))
                union all
                select line, stored.sku, 2
                from variant join product stored on stored.sku = ({spare}) collate "default"
                union all
                select line, stored.sku, 3
                from variant join product stored on stored.sku = derived_sku collate "default"
                where sku_given and (option_values is null or stored.group_code = article)
                union all
                -- Another shop has the same ids, so the name must agree too.
                select line, stored.sku, 4
                from variant join product stored on (stored.sku, stored.name) = (former_sku, variant.name)
                where not exists (select from product own
                                  where (own.sku, own.name) = (variant.sku collate "default", variant.name))
            )
            insert into claim
            select distinct on (sku) line, sku
            from (select distinct on (line) line, sku collate "C", rank from candidate
                  where not exists (select from claim where claim.sku = candidate.sku collate "C")
                  order by line, rank) best
            order by sku, rank, line;
            analyze claim""";

    // A stored product with the row's SKU is another one if it has another handle and title, or if the SKU is no
    // guide because it is repeated, and the handle or the options differ. One without a handle is the row's, unless
    // the row's SKU is made up and the title differs.
    private static final String CLAIM_OWN = """
            insert into claim
            select distinct on (variant.sku) variant.line, variant.sku
            from variant left join product stored on stored.sku = variant.sku collate "default"
            where not exists (select from claim where claim.line = variant.line)
                and not exists (select from claim where claim.sku = variant.sku)
                and (option_values is null or stored.id is null or article is null
                     or (stored.group_code is null and sku_given)
                     or case when repeated and stored.group_code is not null
                            then stored.group_code = article
                                and jsonb_path_query_array(stored.attributes, '$.*') @> to_jsonb(array_remove(option_values, ''))
                            else stored.group_code = article or stored.name = coalesce(variant.name, stored.name) end)
            order by variant.sku, sku_given desc, (stored.group_code = article) is true desc,
                     (stored.attributes @> options) is true desc, (stored.name = variant.name) is true desc, variant.line;
            analyze claim""";

    private static final String CLAIM_DERIVED = """
            with offer as (
                select line, rank, offered.sku
                from variant, lateral (values (1, derived_sku), (2, {spare})) offered (rank, sku)
                where not exists (select from claim where claim.line = variant.line)
            ), free as (
                select distinct on (sku) line, rank, sku from offer
                where not exists (select from claim where claim.sku = offer.sku)
                    and not exists (select from product where product.sku = offer.sku collate "default")
                order by sku, rank, line
            )
            insert into claim select distinct on (line) line, sku from free order by line, rank""";

    // A row that cannot be derived from keeps its SKU, to be refused as a repeat.
    private static final String APPLY = """
            update staged
            set sku = moved.claimed,
                warnings = array_remove(warnings, 'DERIVED_SKU')
                    || case when moved.derived then 'DERIVED_SKU' else 'SKU_KEPT' end
            from (select variant.*, claim.sku as claimed, claim.sku in (derived_sku, {spare}) as derived
                  from variant left join claim using (line)
                  where claim.sku is distinct from variant.sku and derived_sku is not null) moved
            where staged.sells and (staged.sku, staged.derived_sku) = (moved.sku, moved.derived_sku)
                and staged.option_values is not distinct from moved.option_values""";

    // Cells lose their outer spaces, while earlier releases and plain SQL may have stored a SKU with them.
    private static final String SPACED = """
            from product
            where product.sku <> trim_sku(product.sku)
                and not exists (select from product twin where twin.sku = trim_sku(product.sku))""";

    private static final String RESTORE_SPACES = """
            update staged set sku = spaced.sku
            from (select product.sku %s) spaced
            where staged.sku = trim_sku(spaced.sku) collate "C"
                and not exists (select from staged exact where exact.sku = spaced.sku collate "C")""".formatted(SPACED);

    private SkuMatcher() {}

    static void match(Transaction transaction, Matching matching) throws SQLException {
        if (transaction.number("select count(*) " + SPACED) > 0) {
            transaction.execute(RESTORE_SPACES);
        }
        if (matching == Matching.SKU) {
            return;
        }
        boolean byOptions = matching == Matching.OPTIONS;
        UnaryOperator<String> filled = step -> step.replace("{rows}", ROWS)
                .replace("{plain}", byOptions ? PLAIN_BY_OPTIONS : PLAIN_BY_SKU)
                .replace("{spare}", SPARE)
                .replace("{byOptions}", Boolean.toString(byOptions));
        transaction.execute(filled.apply(CLAIM_PLAIN));
        if (transaction.number("select count(sku) - (select count(*) from claim) from staged where sells") > 0) {
            for (String step : List.of(VARIANTS, CLAIM_KNOWN, CLAIM_OWN, CLAIM_DERIVED, APPLY)) {
                transaction.execute(filled.apply(step));
            }
        }
    }
}
