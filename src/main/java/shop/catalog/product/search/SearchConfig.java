package shop.catalog.product.search;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import jakarta.validation.constraints.Min;
import java.nio.file.Path;
import java.util.Optional;

/** Settings of product lists. */
@ConfigMapping(prefix = "catalog.search")
public interface SearchConfig {

    /** Where the index makes its folder. By default, the system's temporary folder. */
    Optional<Path> directory();

    /** How many lists are worked out at once. By default half the cores, and one for each 128 MB of heap at most. */
    Optional<@Min(1) Integer> threads();

    /** The memory for pages that are asked for again and again. */
    @WithDefault("16M")
    MemorySize hotPagesSize();
}
