package shop.catalog.product.transfer.format;

import cacheguard.http.json.StorableText;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Html;

/** Decodes the HTML entities that shops leave in plain text, such as that of the ampersand. */
final class Entities {

    private static final Pattern ENTITY = Pattern.compile("&#?\\w{1,10};");

    private Entities() {}

    static String decode(String text) {
        return text.indexOf('&') < 0
                ? text
                : ENTITY.matcher(text).replaceAll(entity -> Matcher.quoteReplacement(character(entity.group())));
    }

    static @Nullable String decodeOrNull(@Nullable String text) {
        return text == null ? null : decode(text);
    }

    static List<String> decodeAll(@Nullable List<String> texts) {
        return texts == null ? List.of() : texts.stream().map(Entities::decode).toList();
    }

    private static String character(String entity) {
        // Nearly all are this one, and Lucene's reader is costly to make.
        if (entity.equals("&amp;")) {
            return "&";
        }
        String decoded = Html.toText(entity);
        return StorableText.accepts(decoded) ? decoded : entity;
    }
}
