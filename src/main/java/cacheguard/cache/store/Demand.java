package cacheguard.cache.store;

/**
 * What a read needs of a copy.
 *
 * @param minStamp the key's last change, as known when the request arrived
 * @param acceptsOld whether a value past its freshness will do
 */
public record Demand(String key, long minStamp, boolean acceptsOld) {

    public boolean metBy(Copy copy, long millis) {
        return copy.stamp() >= minStamp && (copy.freshAt(millis) || (acceptsOld && copy.document() != null));
    }
}
