/**
 * Avalanche: many keys go missing at once, because they expire together, an instance starts cold, or Redis is lost.
 *
 * <p>{@link Jitter} spreads expiry, and {@link Preloader} fills a cache before readers have to. Without Redis, L1 goes on
 * serving and the database's guard limits what is left. Without the database, {@link StaleAnswers} serves what is held.
 */
package cacheguard.cache.avalanche;
