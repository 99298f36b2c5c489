package cacheguard.cache.strategy;

import cacheguard.async.EventLoop;
import cacheguard.async.Time;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.Coherence;
import cacheguard.cache.coherence.Invalidations;
import cacheguard.cache.penetration.ClientLimit;
import cacheguard.cache.penetration.KeyScanner;
import cacheguard.redis.RedisKeys;
import cacheguard.redis.RedisLink;
import jakarta.inject.Singleton;

/** What the caches of all domains share. */
@Singleton
public record Infrastructure(
        Time time,
        EventLoop loop,
        RedisLink redis,
        RedisKeys keys,
        ChangeIndex index,
        Coherence coherence,
        Invalidations invalidations,
        KeyScanner scanner,
        ClientLimit clients) {}
