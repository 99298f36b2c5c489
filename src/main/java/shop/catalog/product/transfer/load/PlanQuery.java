package shop.catalog.product.transfer.load;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import shop.catalog.product.ProductRequest;
import shop.catalog.product.transfer.format.Entry;
import shop.catalog.product.transfer.format.Field;
import shop.catalog.product.transfer.format.Format;

/**
 * The statement that turns {@code staged} into {@code plan}: a row for each product to create or change, as it will be.
 * Variants first inherit from their parents, then the result is laid over what is stored. No text of the file enters it.
 * Its one parameter is the currency that the request names.
 */
final class PlanQuery {

    private static final String TEMPLATE = """
            create temporary table plan on commit drop as
            with gallery as (
                -- One image or character too many is enough to have the product refused.
                select parent as key, (array_agg(left(picture, {maxValue} + 1) order by position, line))
                                      [:{maxImages} + 1] as images
                from (select parent, picture, min(picture_position) as position, min(line) as line
                      from staged where picture is not null group by parent, picture) pictures
                group by parent
            ), file as (
                select own.line, own.faulty, own.sku collate "default", own.price, own.compare_at_price,
                       own.sale_price, own.sale_starts_at, own.sale_ends_at, own.prices,
                       own.on_hand, own.tracked, own.locations, own.currency_sign, ?::text as requested_currency,
                       own.parent is not null and parent.key is null as orphan,
                       coalesce(own.name, parent.name) as name,
                       coalesce(own.currency, parent.currency) as currency,
                       coalesce(own.description, parent.description) as description,
                       coalesce(own.category, parent.category) as category,
                       coalesce(own.brand, parent.brand) as brand,
                       coalesce(parent.group_code, own.group_code) as group_code,
                       coalesce(own.tags, parent.tags) as tags,
                       least(own.published, parent.published) as published,
                       case when own.option_values is null then coalesce(own.images, parent.images)
                            else own.images || array_remove(gallery.images, own.images[1]) end as images,
                       case when own.option_values is null then coalesce(parent.attributes || own.attributes, own.attributes)
                            else jsonb_object(array[{optionNames}], own.option_values) - '' end as attributes
                from staged own
                left join parent on parent.key = own.parent
                left join gallery on gallery.key = own.parent
                where own.sells
            ), merged as (
                select file.line, file.faulty, file.on_hand, file.tracked, file.locations, file.currency_sign, file.orphan,
                       stored.id, stored.version, {merged}, {stored}, other.currency as other_currency,
                       0 in (given.price, given.sale_price) as free, {relabels} is true as relabels,
                       ({overwriteStock} and stored.id is not null and {stockDiffers}) is true as restocked
                from file
                left join product stored on stored.sku = file.sku
                left join stock on {overwriteStock} and stock.product_id = stored.id
                {prices}
                -- This has each value computed once, though it is both compared and kept.
                offset 0
            )
            select line, faulty, on_hand, tracked, locations, currency_sign, orphan, id, version, {names},
                   stored_currency, other_currency, free, relabels, restocked, changed
            from merged, lateral (select ({names}) is distinct from ({storedNames})) compared (changed)
            where id is null or changed or restocked""";

    // Empty for an option without a value. An aggregate for each row is much slower.
    private static final String OPTION_NAME = """
            case when own.option_values[%1$d] = '' then ''
                 else coalesce(nullif(own.option_names[%1$d], ''), parent.option_names[%1$d], '') end""";

    private static final String KEPT_ATTRIBUTES = """
            case when file.orphan then stored.attributes || coalesce(file.attributes, '{}') end""";

    private static final String KEPT_IMAGES = """
            case when file.orphan then stored.images
                || array(select image from unnest(file.images) image where image <> all (coalesce(stored.images, '{}'))) end""";

    private PlanQuery() {}

    static String of(Format format, boolean overwriteStock) {
        PriceColumns prices = new PriceColumns(format);
        return TEMPLATE.replace("{merged}", each(field -> value(field, format) + " as " + field.sqlName()))
                .replace("{stored}", each(field -> "stored." + field.sqlName() + " as stored_" + field.sqlName()))
                .replace("{names}", each(Field::sqlName))
                .replace("{storedNames}", each(field -> "stored_" + field.sqlName()))
                .replace(
                        "{optionNames}",
                        IntStream.rangeClosed(1, Entry.Options.COUNT)
                                .mapToObj(OPTION_NAME::formatted)
                                .collect(joining(", ")))
                .replace("{prices}", prices.joins())
                .replace("{relabels}", prices.relabels())
                .replace("{stockDiffers}", StockColumns.differs("file", "stored.id"))
                .replace("{maxValue}", Integer.toString(ProductRequest.MAX_VALUE))
                .replace("{maxImages}", Integer.toString(ProductRequest.MAX_LIST))
                .replace("{overwriteStock}", Boolean.toString(overwriteStock));
    }

    private static String value(Field field, Format format) {
        return switch (field) {
            case PRICE, COMPARE_AT_PRICE, SALE_PRICE, SALE_STARTS_AT, SALE_ENDS_AT, CURRENCY, PRICES ->
                new PriceColumns(format).value(field);
            default -> detail(field, format);
        };
    }

    private static String detail(Field field, Format format) {
        String file = "file." + field.sqlName();
        String stored = "stored." + field.sqlName();
        String value;
        if (!format.source(field).present()) {
            value = "case when stored.id is null then " + file + " else " + stored + " end";
        } else {
            value = switch (field) {
                case SKU -> file;
                case PUBLISHED -> file + ", " + stored;
                // A variant whose parent is not in the file keeps what it inherited before.
                case ATTRIBUTES -> KEPT_ATTRIBUTES + ", " + file;
                case IMAGES -> KEPT_IMAGES + ", " + file;
                default -> file + ", case when file.orphan then " + stored + " end";
            };
        }
        return switch (field) {
            case ATTRIBUTES, TAGS, IMAGES -> "coalesce(" + value + ", '{}')";
            case PUBLISHED -> "coalesce(" + value + ", true)";
            default -> "coalesce(" + value + ")";
        };
    }

    private static String each(Function<Field, String> expression) {
        return Arrays.stream(Field.values()).map(expression).collect(joining(", "));
    }
}
