package shop.catalog.product.search.index;

import cacheguard.Service;
import cacheguard.UnavailableException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Counts the lists that are refused, and says why. */
@Singleton
public class IndexRefusals {

    private final Counter starting;
    private final Counter broken;
    private final Counter busy;

    public IndexRefusals(MeterRegistry meters) {
        String name = Service.NAME + ".index.refusals";
        this.starting = meters.counter(name, "reason", "starting");
        this.broken = meters.counter(name, "reason", "broken");
        this.busy = meters.counter(name, "reason", "busy");
    }

    public UnavailableException busy() {
        busy.increment();
        return new UnavailableException("Too many lists are waiting for the product index.", null);
    }

    UnavailableException starting() {
        starting.increment();
        return new UnavailableException("The product index is still being built.", null);
    }

    UnavailableException broken(@Nullable Throwable cause) {
        broken.increment();
        return new UnavailableException("The product index is broken, and is being built again.", cause);
    }
}
