package cacheguard.http.conditional;

import org.jspecify.annotations.Nullable;

/** Compares a tag with the list in an {@code If-Match} or {@code If-None-Match} header. */
public final class EntityTags {

    private EntityTags() {}

    /**
     * Our tags are quoted hexadecimal, so finding one in the header is finding it in the list. A weak tag counts too:
     * a proxy that compresses a response weakens its tag, and the version that it names is still the same.
     */
    public static boolean anyMatches(@Nullable String header, String tag) {
        return header != null && (header.equals("*") || header.contains(tag));
    }
}
