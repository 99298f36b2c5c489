package shop.catalog.dictionary;

import io.quarkus.runtime.annotations.RegisterForReflection;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A dictionary as the list of all dictionaries shows it. */
@RegisterForReflection
record DictionarySummary(
        @Schema(examples = "categories") String name,

        @Schema(description = "How many entries it has", examples = "42")
        long size) {}
