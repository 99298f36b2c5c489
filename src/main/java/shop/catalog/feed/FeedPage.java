package shop.catalog.feed;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** One answer of the feed. Unlike a list, the feed has no last page. */
@RegisterForReflection
record FeedPage(
        List<FeedItem> items,

        @Schema(description = "Send it as `after` once these items are dealt with")
        String next) {}
