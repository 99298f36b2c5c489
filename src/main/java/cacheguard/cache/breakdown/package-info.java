/**
 * Breakdown: one hot key expires or changes, and all its readers would load it at the same moment.
 *
 * <p>{@link SingleFlight} lets the readers in one process share one trip, and {@link RebuildLock} lets one instance load
 * for all. Under {@link LogicalExpiry} nobody waits for an expiry at all: the old copy is served while it is replaced.
 */
package cacheguard.cache.breakdown;
