package shop.catalog.product.search.index;

import jakarta.inject.Singleton;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Why the index cannot read from the database, for as long as it cannot. */
@Singleton
class IndexStall {

    private static final Logger LOG = Logger.getLogger(IndexStall.class);

    private volatile @Nullable String cause;

    void note(Exception failure) {
        if (cause == null) {
            LOG.warnf("The product index cannot read its changes, and will try again: %s", failure.getMessage());
        }
        cause = String.valueOf(failure.getMessage());
    }

    void end() {
        cause = null;
    }

    @Nullable
    String cause() {
        return cause;
    }
}
