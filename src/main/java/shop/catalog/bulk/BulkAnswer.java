package shop.catalog.bulk;

import java.util.List;

/** The answer to a bulk write: one outcome for each item, in the order sent. */
public record BulkAnswer(List<BulkOutcome> items) {}
