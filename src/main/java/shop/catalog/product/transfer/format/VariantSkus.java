package shop.catalog.product.transfer.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.ProductRequest;

/** Makes up the SKU of a variant that has none: the same in every file, and different for every variant. */
final class VariantSkus {

    private static final int MAX_OPTION_LENGTH = 40;
    private static final int MAX_HANDLE_LENGTH = 200;
    private static final int DIGEST_LENGTH = 8;

    private VariantSkus() {}

    /** Two hyphens stand before each option, so that the blue {@code shirt} is not the article {@code shirt-blue}. */
    static String derive(String handle, List<String> options) {
        StringBuilder sku = new StringBuilder(handle);
        for (String option : options) {
            if (!option.isEmpty()) {
                sku.append("--").append(code(option));
            }
        }
        String whole = sku.toString();
        return whole.length() <= ProductRequest.MAX_CODE
                ? whole
                : Slugs.of(whole, ProductRequest.MAX_CODE / 2 - DIGEST_LENGTH) + "-" + digest(whole);
    }

    /** The handle of an article that has only a name, or null if that has no letter or digit. */
    static @Nullable String handle(@Nullable String name) {
        return name == null ? null : Strings.emptyToNull(Slugs.of(name, MAX_HANDLE_LENGTH));
    }

    // Where the slug drops more than spaces, as of "A+" and "A-", a digest keeps the options apart.
    private static String code(String option) {
        String slug = Slugs.of(option, MAX_OPTION_LENGTH);
        String lowerCase = option.toLowerCase(Locale.ROOT);
        if (slug.equals(lowerCase.replace(' ', '-'))) {
            return slug;
        }
        return slug + "-" + digest(lowerCase);
    }

    private static String digest(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, DIGEST_LENGTH);
    }
}
