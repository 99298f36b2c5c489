package cacheguard.cache.coherence;

import cacheguard.async.Time;
import cacheguard.cache.coherence.ChangeLog.SyncReply;
import cacheguard.redis.RedisKeys;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;

/** One sync: renews the lease, applies what is new, and only then trusts the lease. The order is the protocol. */
@Singleton
class LogFollower {

    private final UUID instance = UUID.randomUUID();
    private final ChangeLog log;
    private final ChangeIndex index;
    private final RedisKeys keys;
    private final ClockWatch clock;
    private final SyncConfig config;
    private final Time time;
    private final long leaseNanos;
    private volatile long applied;
    private volatile long syncedAt;
    private volatile LogPlace place = new LogPlace("", 0);

    LogFollower(
            @DataSource("sync") AgroalDataSource source,
            ChangeIndex index,
            RedisKeys keys,
            SyncConfig config,
            Time time) {
        this.log = new ChangeLog(source);
        this.index = index;
        this.keys = keys;
        this.clock = new ClockWatch(config.lease(), time.nanos());
        this.config = config;
        this.time = time;
        this.leaseNanos = config.lease().toNanos();
        this.syncedAt = time.nanos() - leaseNanos;
    }

    SyncReply sync() {
        // From before the call, so that this instance stops trusting the lease before the database lets it go.
        long startedAt = time.nanos();
        SyncReply reply;
        do {
            reply = renewLease();
            // First, so that nothing with a stamp of this epoch is stored under another's names.
            keys.enter(reply.epoch());
            applyUpTo(reply.lastPosition());
        } while (reply.backlog());
        place = new LogPlace(reply.epoch(), reply.lastPosition());
        syncedAt = startedAt;
        return reply;
    }

    /** Whether a sync would bring changes, or the reports that a writer waits for. */
    boolean hasNews(OptionalLong awaited) {
        return log.lastPosition() > applied
                || (awaited.isPresent() && log.allOthersReached(instance, awaited.getAsLong()));
    }

    /** Spares writers the wait for an instance that is gone. No sync may follow. */
    void releaseLease() {
        syncedAt = time.nanos() - leaseNanos;
        log.releaseLease(instance);
    }

    boolean leaseHeldAt(long nanos) {
        return nanos - syncedAt < leaseNanos;
    }

    long lagNanos() {
        return time.nanos() - syncedAt;
    }

    long applied() {
        return applied;
    }

    LogPlace place() {
        return place;
    }

    UUID instance() {
        return instance;
    }

    private SyncReply renewLease() {
        long calledAt = time.nanos();
        SyncReply reply = log.sync(instance, applied, config.lease());
        return clock.steady(calledAt, reply.clockNanos(), time.nanos()) ? reply : reply.unsettled();
    }

    private void applyUpTo(long position) {
        while (applied < position) {
            List<Change> changes = log.changesAfter(applied);
            if (changes.isEmpty()) {
                throw new IllegalStateException("The change log ends before position " + position);
            }
            index.apply(changes);
            applied = changes.get(changes.size() - 1).position();
        }
    }
}
