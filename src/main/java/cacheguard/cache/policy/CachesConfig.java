package cacheguard.cache.policy;

import cacheguard.Service;
import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithDefaults;
import io.smallrye.config.WithParentName;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** One block of settings for each domain, under its name. */
@ConfigMapping(prefix = Service.NAME + ".caches")
public interface CachesConfig {

    @WithParentName
    @WithDefaults
    Map<String, DomainConfig> domains();

    /** The settings of one domain's cache, as it starts. {@link CachePolicy#of} fills in those that go by strategy. */
    interface DomainConfig {

        /** How copies are kept true. A short-lived domain has no L1, filters or null markers. */
        Optional<Protocol> strategy();

        /** Whether copies are kept in this process. */
        @WithDefault("true")
        boolean l1();

        /** How long a copy in this process is used before Redis is asked again. */
        Optional<Duration> l1Ttl();

        /** How much memory the copies in this process may take. */
        @WithDefault("16M")
        MemorySize l1Size();

        /** Whether copies are shared through Redis. */
        Optional<Boolean> l2();

        /** How long a copy is fresh after its load. */
        Optional<Duration> l2Ttl();

        /** Whether a copy that is merely old is served at once, while one instance refreshes it. */
        Optional<Boolean> logicalExpiry();

        /** How long Redis keeps a copy under logical expiry. */
        @WithDefault("24h")
        Duration l2Retention();

        /** A larger copy stays out of Redis. */
        @WithDefault("512K")
        MemorySize maxEntrySize();

        /** Up to this share is taken off each TTL, so that copies do not expire together. */
        @WithDefault("0.1")
        double jitter();

        /** Whether copies are served, marked stale, while the database is out of reach. */
        Optional<Boolean> serveStale();

        /** Whether concurrent reads of a key share one trip. */
        @WithDefault("true")
        boolean singleFlight();

        /** Whether instances agree through Redis on which of them loads a key. */
        @WithDefault("true")
        boolean rebuildLock();

        /** How long a read waits for another instance's load before it starts its own. */
        @WithDefault("500ms")
        Duration lockWait();

        /** Whether a Bloom filter in this process rules out absent keys. */
        @WithDefault("true")
        boolean filter();

        /** Whether a RedisBloom filter stands in while the one in this process is not ready. */
        @WithDefault("true")
        boolean sharedFilter();

        /** Filters are sized for 1.5 times this, or the real number of keys if that is more. */
        @WithDefault("100000")
        long expectedKeys();

        /** The share of absent keys that a full filter lets through. */
        @WithDefault("0.001")
        double falsePositiveRate();

        /** The most memory that a filter takes. Beyond it, the filter lets more through instead. */
        @WithDefault("32M")
        MemorySize filterSize();

        /** Whether a load that finds nothing is remembered. */
        @WithDefault("true")
        boolean nullMarkers();

        /** How long a null marker lives while there are few. */
        @WithDefault("60s")
        Duration nullTtl();

        /** How long a null marker lives when their number is at the limit. */
        @WithDefault("30m")
        Duration nullMaxTtl();

        /** The most null markers, in each process and in Redis. */
        @WithDefault("50000")
        int nullLimit();

        /** Whether loads that find nothing count against the client. */
        @WithDefault("true")
        boolean clientLimit();

        /** How many keys are loaded at start and after a change to the whole domain. */
        OptionalInt preload();
    }
}
