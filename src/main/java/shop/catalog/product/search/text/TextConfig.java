package shop.catalog.product.search.text;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** Settings of text search. */
@ConfigMapping(prefix = "catalog.text")
public interface TextConfig {

    /** Whose plurals and compounds a search finds. Give every instance the same. */
    @WithDefault("english")
    Language language();
}
