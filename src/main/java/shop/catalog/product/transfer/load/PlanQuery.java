package shop.catalog.product.transfer.load;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.function.Function;
import shop.catalog.product.ProductRequest;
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
                       own.on_hand, own.tracked, own.currency_sign, ?::text as requested_currency,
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
                            else (select jsonb_object_agg(coalesce(nullif(label, ''), nullif(inherited, '')), value)
                                  from unnest(own.option_names, parent.option_names, own.option_values)
                                       option (label, inherited, value)
                                  where value <> '' and concat(label, inherited) <> '') end as attributes
                from staged own
                left join parent on parent.key = own.parent
                left join gallery on gallery.key = own.parent
                where own.sells
            ), merged as (
                select file.line, file.faulty, file.on_hand, file.tracked, file.currency_sign, file.orphan,
                       stored.id, stored.version, {merged},
                       ({values}) is distinct from ({stored}) as changed,
                       stored.currency as stored_currency, file.requested_currency,
                       (file.currency is null and file.requested_currency <> stored.currency
                           and coalesce(file.price, file.compare_at_price) is not null) is true as relabels_file,
                       (file.currency <> stored.currency and {keepsAPrice}) is true as relabels_stored,
                       {overwriteStock} and stored.id is not null
                           and (file.on_hand <> coalesce(stock.on_hand, 0)
                                or file.tracked <> coalesce(stock.tracked, true)) is true as restocked
                from file
                left join product stored on stored.sku = file.sku
                left join stock on {overwriteStock} and stock.product_id = stored.id
            )
            select * from merged where id is null or changed or restocked or relabels_file""";

    private static final String KEPT_ATTRIBUTES = """
            case when file.orphan then stored.attributes || coalesce(file.attributes, '{}') end""";

    private static final String KEPT_IMAGES = """
            case when file.orphan then stored.images
                || array(select image from unnest(file.images) image where image <> all (coalesce(stored.images, '{}'))) end""";

    private static final String ON_SALE = "stored.compare_at_price > stored.price";
    private static final String REGULAR_PRICE = "greatest(stored.price, stored.compare_at_price)";

    private PlanQuery() {}

    static String of(Format format, boolean overwriteStock) {
        return TEMPLATE.replace("{merged}", each(field -> value(field, format) + " as " + field.sqlName()))
                .replace("{values}", each(field -> value(field, format)))
                .replace("{stored}", each(field -> "stored." + field.sqlName()))
                .replace("{keepsAPrice}", keepsAPrice(format))
                .replace("{maxValue}", Integer.toString(ProductRequest.MAX_VALUE))
                .replace("{maxImages}", Integer.toString(ProductRequest.MAX_LIST))
                .replace("{overwriteStock}", Boolean.toString(overwriteStock));
    }

    private static String value(Field field, Format format) {
        String file = "file." + field.sqlName();
        String stored = "stored." + field.sqlName();
        String value;
        if (field != Field.CURRENCY && !format.source(field).present()) {
            value = "case when stored.id is null then " + file + " else " + stored + " end";
        } else {
            value = switch (field) {
                case SKU -> file;
                case PRICE -> price(format.pricing());
                case COMPARE_AT_PRICE -> compareAtPrice(format.pricing());
                case CURRENCY -> file + ", " + stored + ", file.requested_currency";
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

    private static String price(Format.Pricing pricing) {
        return switch (pricing) {
            case AS_SOLD -> "file.price";
            case REGULAR_ONLY -> "least(file.price, case when " + ON_SALE + " then stored.price end)";
            case SALE_ONLY -> "least(file.price, " + REGULAR_PRICE + ")";
        };
    }

    private static String compareAtPrice(Format.Pricing pricing) {
        return switch (pricing) {
            case AS_SOLD -> "file.compare_at_price";
            case REGULAR_ONLY -> "case when " + ON_SALE + " and file.price > stored.price then file.price end";
            case SALE_ONLY -> "case when file.price < %1$s then %1$s end".formatted(REGULAR_PRICE);
        };
    }

    /** Whether a stored amount outlives the import, so that a new currency would relabel it. */
    private static String keepsAPrice(Format format) {
        if (!format.source(Field.PRICE).present()) {
            return "true";
        }
        return switch (format.pricing()) {
            case AS_SOLD ->
                format.source(Field.COMPARE_AT_PRICE).present() ? "false" : "stored.compare_at_price is not null";
            case REGULAR_ONLY -> ON_SALE;
            case SALE_ONLY -> "true";
        };
    }

    private static String each(Function<Field, String> expression) {
        return Arrays.stream(Field.values()).map(expression).collect(joining(", "));
    }
}
