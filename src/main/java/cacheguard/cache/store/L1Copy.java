package cacheguard.cache.store;

import cacheguard.cache.Answer;

/**
 * A copy in this process, with its deadlines on the monotonic clock so that a hit reads one clock once.
 *
 * @param answer ready-made, so that a hit allocates nothing
 */
public record L1Copy(Answer answer, long stamp, long refreshAt, long expiresAt) {

    public boolean expiredAt(long nanos) {
        return nanos - expiresAt >= 0;
    }

    public boolean oldAt(long nanos) {
        return nanos - refreshAt >= 0;
    }

    L1Copy orNewer(L1Copy other) {
        return other.stamp >= stamp ? other : this;
    }
}
