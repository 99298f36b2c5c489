/**
 * What an application uses: it declares a {@link Guarded} {@link CacheLoader}, injects a {@link GuardedCache}, and marks
 * its writes as coherent. To see a whole read, start at {@link cacheguard.cache.strategy.StampedCache}.
 */
package cacheguard.cache;
