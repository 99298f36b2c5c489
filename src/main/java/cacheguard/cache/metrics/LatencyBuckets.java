package cacheguard.cache.metrics;

import cacheguard.Service;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import jakarta.inject.Singleton;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Gives every timer of the service the same few histogram buckets. */
@Singleton
class LatencyBuckets implements MeterFilter {

    @Override
    public DistributionStatisticConfig configure(Meter.Id id, DistributionStatisticConfig config) {
        if (id.getType() != Meter.Type.TIMER || !id.getName().startsWith(Service.NAME + ".")) {
            return config;
        }
        double[] nanos = LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000)
                .mapToDouble(TimeUnit.MILLISECONDS::toNanos)
                .toArray();
        return DistributionStatisticConfig.builder()
                .serviceLevelObjectives(nanos)
                .build()
                .merge(config);
    }
}
