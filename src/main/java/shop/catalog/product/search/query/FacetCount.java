package shop.catalog.product.search.query;

import io.quarkus.runtime.annotations.RegisterForReflection;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** How many items the list would have with this value chosen. */
@RegisterForReflection
public record FacetCount(
        @Schema(examples = "Harbour") String value,
        @Schema(examples = "12") long count) {}
