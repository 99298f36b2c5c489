package cacheguard.cache.store;

/** A copy in this process, with its deadlines on the monotonic clock so that a hit reads one clock once. */
public record L1Copy(Copy copy, long refreshAt, long expiresAt) {

    public boolean expiredAt(long nanos) {
        return nanos - expiresAt >= 0;
    }

    public boolean oldAt(long nanos) {
        return nanos - refreshAt >= 0;
    }

    L1Copy orNewer(L1Copy other) {
        return other.copy.stamp() >= copy.stamp() ? other : this;
    }
}
