/**
 * Penetration: readers ask for keys that do not exist. No cache has those, so each read would reach the database.
 *
 * <p>{@link LocalBloomFilter} rules nearly all of them out in memory, and {@link RedisBloomFilter} stands in while that is
 * being built. {@link NullMarkers} remember the few that slip through. {@link ClientLimit} bars a client that keeps
 * finding new ones.
 */
package cacheguard.cache.penetration;
