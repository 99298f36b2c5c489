package shop.catalog.product.transfer.format;

import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Header;
import shop.catalog.product.transfer.csv.Row;

/**
 * Shopify's product file, with its older or newer column names. The rows of an article share a handle. The one with
 * the title describes the article, each one with a price is a variant, and any of them may add an image.
 */
final class ShopifyFormat implements Format {

    private final ShopifyVariants variants;
    private final Column body;
    private final Column vendor;
    private final Column category;
    private final Column type;
    private final Column tags;
    private final Column published;
    private final Column status;
    private final Column price;
    private final Column compareAtPrice;
    private final Column currency;
    private final List<Column> marketPrices;
    private final Column tracker;
    private final Column policy;
    private final Column quantity;
    private final Column image;
    private final Column imagePosition;
    private final Column variantImage;
    private @Nullable String lastArticle;

    ShopifyFormat(Header header) {
        variants = new ShopifyVariants(header);
        body = header.column("Body (HTML)", "Description");
        vendor = header.column("Vendor");
        category = header.column("Product Category", "Standardized Product Type", "Standard Product Type");
        type = header.column("Type", "Custom Product Type");
        tags = header.column("Tags");
        published = header.column("Published", "Published on online store");
        status = header.column("Status");
        price = header.column(ShopifyVariants.PRICE);
        compareAtPrice = header.column("Variant Compare At Price", "Compare-at price");
        currency = header.column("Currency");
        tracker = header.column("Variant Inventory Tracker", "Inventory tracker");
        policy = header.column("Variant Inventory Policy", "Continue selling when out of stock", "Inventory policy");
        quantity = header.column("Variant Inventory Qty", "Inventory quantity");
        image = header.column("Image Src", "Product image URL");
        imagePosition = header.column("Image Position");
        variantImage = header.column("Variant Image", "Variant image URL");
        marketPrices = header.unreadExcept(Set.of()).stream()
                .filter(column -> column.name().startsWith("Price / "))
                .toList();
    }

    static boolean recognises(Header header) {
        boolean titled = header.hasAny("Title");
        boolean sells = header.hasAny(ShopifyVariants.SKU) || header.hasAny(ShopifyVariants.PRICE);
        if (header.hasAny(ShopifyVariants.HANDLE)) {
            return titled || sells || header.hasAny("Option1 Value");
        }
        // Without handles it takes a name that the catalog's own file would not have.
        return !header.hasAny(Field.NAME.property())
                && (header.hasAny("Variant SKU", "Variant Price")
                        || (titled && sells && header.hasAny("Vendor", "Option1 Value", "Inventory quantity"))
                        || (titled && sells && !header.hasAny("SKU")));
    }

    @Override
    public String name() {
        return "shopify";
    }

    @Override
    public Column source(Field field) {
        return switch (field) {
            case SKU -> variants.sku();
            case NAME -> variants.title();
            case PRICE -> price;
            case CURRENCY -> currency;
            case COMPARE_AT_PRICE -> compareAtPrice;
            case DESCRIPTION -> body;
            case CATEGORY -> category.or(type);
            case BRAND -> vendor;
            case GROUP -> variants.handle();
            case ATTRIBUTES -> variants.optionNames().get(0);
            case TAGS -> tags;
            case IMAGES -> image;
            case PUBLISHED -> published.or(status);
            case SALE_PRICE, SALE_STARTS_AT, SALE_ENDS_AT, PRICES -> Column.absent(field.property());
        };
    }

    @Override
    public Column quantity() {
        return quantity;
    }

    @Override
    public Matching matching() {
        return variants.matching();
    }

    @Override
    public Entry read(Row row) {
        Set<Warning> warnings = EnumSet.noneOf(Warning.class);
        String name = variants.name(row);
        String sku = variants.sku(row);
        String article = article(row, name, sku);
        Entry.Prices prices = prices(row, warnings);
        Entry.Options options = variants.options(row);
        Entry.Picture picture = picture(row);

        boolean describesArticle = name != null || !variants.title().present();
        boolean isVariant = sku != null || name != null || variants.hasOptions(row);
        // A row whose price is unreadable still claims its product, which another row could otherwise overwrite.
        boolean sells = price.present() ? prices.price() != null || row.faultyIn(price) : isVariant;
        String skipReason = !isVariant && picture != null ? "only adds an image" : "has no price";
        if (isVariant && !sells) {
            warnings.add(Warning.NO_PRICE);
        }
        if (row.keyword(status).equals("unlisted")) {
            warnings.add(Warning.HIDDEN);
        }
        return new Entry(
                sku,
                sells && article != null ? VariantSkus.derive(article, options.values()) : null,
                null,
                sells ? null : skipReason,
                details(row, name, article, warnings),
                prices,
                sells ? stock(row, warnings) : Entry.Stock.UNKNOWN,
                new Entry.Family(
                        describesArticle && article != null ? List.of(article) : List.of(),
                        article,
                        options,
                        picture,
                        false),
                warnings);
    }

    private Entry.Prices prices(Row row, Set<Warning> warnings) {
        if (marketPrices.stream().anyMatch(market -> row.text(market) != null)) {
            warnings.add(Warning.MARKET_PRICES);
        }
        BigDecimal amount = row.price(price);
        BigDecimal former = row.price(compareAtPrice);
        // Shops leave a compare-at price of zero, or the price itself, on what is not reduced.
        boolean reduced = amount == null || former == null || former.compareTo(amount) > 0;
        return new Entry.Prices(amount, reduced ? former : null, row.text(currency), Entry.Sale.NONE, null);
    }

    /** Like Shopify, makes a missing handle from the title. Further variants and images follow that row. */
    private @Nullable String article(Row row, @Nullable String name, @Nullable String sku) {
        String article = row.text(variants.handle());
        if (article == null && name != null) {
            article = VariantSkus.handle(name);
        } else if (article == null && variants.handle().present()) {
            row.fault(variants.handle(), "must not be blank");
        } else if (article == null && (sku == null || variants.hasOptions(row))) {
            article = lastArticle;
        }
        if (article == null && !row.faulty() && row.text(image) != null) {
            row.fault(image, "belongs to an article, so the row needs a Handle or a Title");
        }
        lastArticle = article;
        return article;
    }

    private Entry.Details details(Row row, @Nullable String name, @Nullable String article, Set<Warning> warnings) {
        String path = row.text(category);
        String ownImage = row.text(variantImage);
        return new Entry.Details(
                name,
                Descriptions.fit(row.text(body), warnings),
                path == null || path.equalsIgnoreCase("Uncategorized") ? row.text(type) : path,
                row.text(vendor),
                article,
                null,
                row.list(tags),
                ownImage == null ? null : List.of(ownImage),
                published(row));
    }

    private @Nullable Boolean published(Row row) {
        Boolean online = row.flag(published);
        return switch (row.keyword(status)) {
            case "" -> online;
            case "active" -> Objects.requireNonNullElse(online, true);
            case "draft", "archived", "unlisted" -> false;
            default -> {
                row.reject(status, "is none of active, draft, archived and unlisted");
                yield null;
            }
        };
    }

    // Shopify sells regardless of the count if nothing tracks it, or if told to continue.
    private Entry.Stock stock(Row row, Set<Warning> warnings) {
        Long count = row.integer(quantity);
        if (tracker.present() && row.text(tracker) == null) {
            if (count != null && count > 0) {
                warnings.add(Warning.NOT_TRACKED);
            }
            return Entry.Stock.of(count, false);
        }
        if (continuesSelling(row)) {
            warnings.add(Warning.BACK_ORDERS);
            return Entry.Stock.of(count, false);
        }
        boolean saysTracked = count != null && (tracker.present() || policy.present());
        return Entry.Stock.of(count, saysTracked ? Boolean.TRUE : null);
    }

    private boolean continuesSelling(Row row) {
        return switch (row.keyword(policy)) {
            case "continue", "true" -> true;
            case "deny", "false", "" -> false;
            default -> {
                row.reject(policy, "is neither deny nor continue");
                yield false;
            }
        };
    }

    private Entry.@Nullable Picture picture(Row row) {
        String url = row.text(image);
        return url == null ? null : new Entry.Picture(url, row.integer(imagePosition));
    }
}
