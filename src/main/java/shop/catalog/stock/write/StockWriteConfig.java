package shop.catalog.stock.write;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import jakarta.validation.constraints.Positive;
import java.time.Duration;

/** How each instance queues its writes to stock. */
@ConfigMapping(prefix = "catalog.stock-writes")
public interface StockWriteConfig {

    /** Transactions under way at once. Keep it within the critical lane's connections. */
    @Positive
    @WithDefault("3")
    int transactions();

    /** A transaction takes no further write once its writes name this many products, repeats included. */
    @Positive
    @WithDefault("256")
    int batchSize();

    /** Unanswered writes for one product, beyond which the answer is 503. */
    @Positive
    @WithDefault("5000")
    int maxPerProduct();

    /** Unanswered writes in all, beyond which the answer is 503. */
    @Positive
    @WithDefault("8000")
    int maxTotal();

    /** A write whose turn comes later than this is answered 503, and not carried out. */
    @WithDefault("10s")
    Duration maxWait();
}
