package shop.catalog.product;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** The published variants of one article, the oldest first. */
@RegisterForReflection
record ProductGroup(
        @Schema(examples = "linen-tee") String group,
        List<Product> items,

        @Schema(description = "Whether variants are left out, beyond " + MAX_VARIANTS + " of them or 4 MiB")
        boolean truncated) {

    static final int MAX_VARIANTS = 2048;

    static ProductGroup of(String group, List<Product> variants, boolean cut) {
        return new ProductGroup(
                group, variants.stream().limit(MAX_VARIANTS).toList(), cut || variants.size() > MAX_VARIANTS);
    }
}
