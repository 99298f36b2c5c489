package shop.catalog.product.transfer.format;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.ProductRequest;

/** Shops hold longer descriptions than the catalog does, and one of them should not refuse a whole export. */
final class Descriptions {

    private Descriptions() {}

    static @Nullable String fit(@Nullable String html, Set<Warning> warnings) {
        if (html == null || html.length() <= ProductRequest.MAX_DESCRIPTION) {
            return html;
        }
        warnings.add(Warning.DESCRIPTION_CUT);
        int end = ProductRequest.MAX_DESCRIPTION;
        String start = html.substring(0, Character.isLowSurrogate(html.charAt(end)) ? end - 1 : end);
        // Half a tag would swallow whatever a page shows after it.
        int lastTag = start.lastIndexOf('<');
        return lastTag > start.lastIndexOf('>') ? start.substring(0, lastTag) : start;
    }
}
