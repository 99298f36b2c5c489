package shop.catalog.product.transfer.format;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Dates;
import shop.catalog.product.transfer.csv.Header;
import shop.catalog.product.transfer.csv.Row;

/** WooCommerce's product file. A variation names its parent by SKU, or as {@code id:44}. */
final class WooCommerceFormat implements Format {

    private static final String CATEGORIES = "Categories";
    private static final String ID_PREFIX = "woo-";
    private static final Pattern ID_REFERENCE = Pattern.compile("^id:(?=\\d+$)");

    /** WooCommerce writes a line break as {@code \n}, and those two characters as {@code \\n}. A CR before it stays. */
    private static final Pattern LINE_BREAK = Pattern.compile("\n?(?<!\\\\)\\\\n");

    private final Column id;
    private final Column type;
    private final Column sku;
    private final Column name;
    private final Column published;
    private final Column description;
    private final Column shortDescription;
    private final WooCommercePrices prices;
    private final Column visibility;
    private final WooCommerceStock stock;
    private final Column categories;
    private final Column brands;
    private final Column tags;
    private final Column images;
    private final Column parent;
    private final int narrowestRow;
    private final List<Attribute> attributes = new ArrayList<>();

    WooCommerceFormat(Header header, Dates dates) {
        var columns = new WooCommerceColumns(header);
        id = columns.column("ID");
        type = columns.column("Type");
        sku = columns.column("SKU");
        name = columns.column("Name");
        published = columns.column("Published");
        visibility = columns.column("Visibility in catalog");
        description = columns.column("Description");
        shortDescription = columns.column("Short description");
        prices = new WooCommercePrices(columns, dates);
        stock = new WooCommerceStock(columns);
        categories = columns.column(CATEGORIES);
        brands = columns.column("Brands");
        tags = columns.column("Tags");
        images = columns.column("Images");
        parent = columns.column("Parent");
        // The exporter adds columns for attributes and metadata as it meets them, so earlier rows lack them.
        narrowestRow = header.widthRead();
        for (int number = 1; columns.column("Attribute # name", number).present(); number++) {
            attributes.add(new Attribute(
                    columns.column("Attribute # name", number), columns.column("Attribute # value(s)", number)));
        }
    }

    static boolean recognises(Header header) {
        var columns = new WooCommerceColumns(header);
        // Only its spelling tells WooCommerce's sale price from the catalog's own.
        boolean sale = columns.hasAny(WooCommercePrices.SALE) && !header.hasExactly(Field.SALE_PRICE.property());
        return (columns.hasAny("SKU", "ID") || (columns.hasAny("Name") && columns.hasAny(WooCommercePrices.REGULAR)))
                && Stream.of(Field.PRICE, Field.SALE_STARTS_AT, Field.SALE_ENDS_AT, Field.PRICES)
                        .noneMatch(field -> header.hasAny(field.property()))
                && (sale || columns.hasAny(WooCommercePrices.REGULAR, "In stock?", CATEGORIES, "Type", "Parent"));
    }

    @Override
    public String name() {
        return "woocommerce";
    }

    @Override
    public Column source(Field field) {
        return switch (field) {
            case SKU -> sku;
            case NAME -> name;
            case PRICE, COMPARE_AT_PRICE -> prices.regular().or(prices.sale());
            case SALE_PRICE -> prices.sale();
            case SALE_STARTS_AT -> prices.saleStart();
            case SALE_ENDS_AT -> prices.saleEnd();
            case PRICES -> Column.absent(field.property());
            case CURRENCY -> prices.currency();
            case DESCRIPTION -> description;
            case CATEGORY -> categories;
            case BRAND -> brands;
            case GROUP -> parent;
            case ATTRIBUTES ->
                attributes.isEmpty()
                        ? Column.absent("Attribute 1 name")
                        : attributes.get(0).name();
            case TAGS -> tags;
            case IMAGES -> images;
            case PUBLISHED -> published.or(visibility);
        };
    }

    @Override
    public Column quantity() {
        return stock.quantity();
    }

    @Override
    public boolean hasStock() {
        return stock.quantity().present() || stock.inStock().present();
    }

    @Override
    public int narrowestRow() {
        return narrowestRow;
    }

    @Override
    public Matching matching() {
        return Matching.DERIVED_SKU;
    }

    @Override
    public Pricing pricing() {
        return prices.pricing();
    }

    @Override
    public Entry read(Row row) {
        Set<Warning> warnings = EnumSet.noneOf(Warning.class);
        String kind = row.keyword(type);
        String ownSku = row.text(sku);
        Long number = row.integer(id);
        String idKey = number == null ? null : ID_PREFIX + number;
        List<String> keys = Stream.of(ownSku, idKey).filter(Objects::nonNull).toList();
        String reference = row.text(parent);
        String parentKey =
                reference == null ? null : ID_REFERENCE.matcher(reference).replaceFirst(ID_PREFIX);
        Entry.Prices amounts = prices.read(row, warnings);
        String skipReason = skipReason(row, kind, amounts, warnings);
        boolean mayBeParent = skipReason != null && parentKey == null && !keys.isEmpty();
        Entry.Details details = details(row, kind, mayBeParent ? keys.get(0) : parentKey, warnings);
        // A parent's stock is its variations' concern, and so are the warnings about it.
        Set<Warning> stockWarnings = skipReason == null ? warnings : EnumSet.noneOf(Warning.class);
        return new Entry(
                ownSku,
                derivedSku(ownSku, idKey, details),
                ownSku == null ? null : idKey,
                skipReason,
                details,
                amounts,
                stock.read(row, kind, parentKey != null, stockWarnings),
                new Entry.Family(mayBeParent ? keys : List.of(), parentKey, null, null, kind.contains("variable")),
                warnings);
    }

    // Another shop has the same ids, so a SKU that is repeated stays a part of what is derived from it.
    private static @Nullable String derivedSku(@Nullable String sku, @Nullable String idKey, Entry.Details details) {
        String stem = idKey;
        if (stem == null && details.group() != null && details.attributes() != null) {
            stem = VariantSkus.derive(
                    details.group(), List.copyOf(details.attributes().values()));
        } else if (stem == null) {
            stem = VariantSkus.handle(details.name());
        }
        return sku == null || stem == null ? stem : VariantSkus.derive(sku + "--" + stem, List.of());
    }

    private @Nullable String skipReason(Row row, String kind, Entry.Prices amounts, Set<Warning> warnings) {
        if (kind.contains("variable")) {
            return "is a variable product, which is sold as its variations";
        }
        if (kind.contains("grouped")) {
            return "only groups other products";
        }
        if (prices.lacksPrice(row, amounts)) {
            warnings.add(Warning.NO_PRICE);
            return "has no price";
        }
        return null;
    }

    private Entry.Details details(Row row, String kind, @Nullable String group, Set<Warning> warnings) {
        String text = row.text(description);
        text = text == null ? row.text(shortDescription) : text;
        List<String> brand = CategoryPaths.split(CategoryPaths.deepest(row.list(brands)));
        List<String> paths = Entities.decodeAll(row.list(categories)).stream()
                .filter(path -> !WooCommerceColumns.isNoCategory(path))
                .toList();
        return new Entry.Details(
                Entities.decodeOrNull(row.text(name)),
                Descriptions.fit(
                        text == null
                                ? null
                                : LINE_BREAK.matcher(text).replaceAll("\n").replace("\\\\n", "\\n"),
                        warnings),
                CategoryPaths.deepest(paths),
                brand.isEmpty() ? null : Entities.decode(brand.get(brand.size() - 1)),
                group,
                attributes(row, kind, warnings),
                tags(row, paths, warnings),
                row.list(images),
                published(row, warnings));
    }

    private @Nullable List<String> tags(Row row, List<String> paths, Set<Warning> warnings) {
        Set<String> found = new LinkedHashSet<>(Entities.decodeAll(row.list(tags)));
        List<String> further = CategoryPaths.besideDeepest(paths);
        if (!further.isEmpty()) {
            warnings.add(Warning.CATEGORIES_AS_TAGS);
            found.addAll(further);
        }
        return found.isEmpty() ? null : List.copyOf(found);
    }

    // Besides 0 for private, there is -1 for a draft and 2 for one that awaits review.
    private @Nullable Boolean published(Row row, Set<Warning> warnings) {
        Boolean flag = switch (row.keyword(published)) {
            case "-1", "-1.0", "2", "2.0" -> Boolean.FALSE;
            default -> row.flag(published);
        };
        if (row.keyword(visibility).equals("hidden") && !Boolean.FALSE.equals(flag)) {
            warnings.add(Warning.HIDDEN);
            return false;
        }
        return flag;
    }

    // A parent lists all the colours it comes in, which is true of none of its variations.
    private Map<String, String> attributes(Row row, String kind, Set<Warning> warnings) {
        Map<String, String> found = new LinkedHashMap<>();
        for (Attribute attribute : attributes) {
            String label = row.text(attribute.name());
            List<String> values = row.list(attribute.values());
            if (label != null && values != null && (values.size() == 1 || !kind.contains("variable"))) {
                found.put(Entities.decode(label), Entities.decode(String.join(", ", values)));
            } else if (label != null && values == null && kind.contains("variation")) {
                warnings.add(Warning.ANY_OPTION);
            }
        }
        return found;
    }

    private record Attribute(Column name, Column values) {}
}
