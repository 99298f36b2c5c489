package cacheguard.cache.coherence;

import cacheguard.Service;
import cacheguard.async.Futures;
import cacheguard.async.Threads;
import cacheguard.cache.coherence.ChangeLog.SyncReply;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Keeps this instance in step with the change log, on one thread, and makes writes wait for the other instances. */
@Singleton
public class Coherence {

    private static final Logger LOG = Logger.getLogger(Coherence.class);

    /** The pace while a writer waits on the database for acknowledgements, and after a failure. */
    private static final Duration HURRIED = Duration.ofMillis(25);

    /** Without Redis, all instances together look at the log's end once in this time, however many they are. */
    private static final Duration GLANCE = Duration.ofMillis(2);

    private final LogFollower follower;
    private final Broadcast broadcast;
    private final SyncConfig config;
    private final Reachability reachability;
    private final SyncDemand demand = new SyncDemand();
    private final Acknowledgements acknowledgements = new Acknowledgements();
    private final Thread thread = Threads.named("cache-sync").newThread(this::syncUntilStopped);
    private volatile boolean stopped;
    private long announced;

    Coherence(
            LogFollower follower,
            Broadcast broadcast,
            SyncConfig config,
            Reachability reachability,
            MeterRegistry registry) {
        this.follower = follower;
        this.broadcast = broadcast;
        this.config = config;
        this.reachability = reachability;
        Gauge.builder(Service.NAME + ".sync.lag", () -> follower.lagNanos() / 1e9)
                .baseUnit("seconds")
                .register(registry);
        Gauge.builder(Service.NAME + ".sync.instances", this::instances).register(registry);
        Gauge.builder(Service.NAME + ".sync.broadcast.up", () -> broadcastWorking() ? 1 : 0)
                .register(registry);
    }

    /**
     * Completes once all that was committed before is visible on every instance. It never fails, and takes one lease at
     * most: by then, whoever still trusts its copies has synced since the commit.
     */
    public Uni<Void> awaitVisible() {
        return Futures.toUni(() -> demand.addWriter()
                        .completeOnTimeout(false, config.lease().toNanos(), TimeUnit.NANOSECONDS))
                .replaceWithVoid();
    }

    /** Whether this instance may answer from its copies: it has applied a sync begun less than a lease ago. */
    public boolean leaseHeldAt(long nanos) {
        return follower.leaseHeldAt(nanos);
    }

    /** Completes with true once a sync begun after this call is applied, or false if the database is out of reach. */
    public CompletableFuture<Boolean> renewLease() {
        if (stopped || !databaseReachable()) {
            return CompletableFuture.completedFuture(false);
        }
        return demand.addReader();
    }

    Duration lease() {
        return config.lease();
    }

    /** Where the log ended at the last sync. Every change up to there has been applied. */
    public LogPlace place() {
        return follower.place();
    }

    public UUID instance() {
        return follower.instance();
    }

    /** How many instances held a lease at the last sync, this one included. */
    public int instances() {
        return acknowledgements.otherHolders() + 1;
    }

    /** The other instances that held a lease at the last sync. */
    public Set<UUID> others() {
        return acknowledgements.others();
    }

    public boolean databaseReachable() {
        return reachability.reachable();
    }

    public boolean broadcastWorking() {
        return broadcast.working();
    }

    /** Replays the retained log before it returns, so that the copies in Redis can be judged from the first request. */
    public void start() {
        acknowledgements.synced(follower.sync(), List.of());
        broadcast.listen(this::heard);
        thread.start();
        demand.wake();
    }

    public void stop() throws InterruptedException {
        stopped = true;
        demand.wake();
        thread.join();
        try {
            follower.releaseLease();
        } catch (RuntimeException e) {
            LOG.infof("The lease is left to run out: %s", e.getMessage());
        }
    }

    private void heard(UUID instance, long position) {
        if (!instance.equals(follower.instance())) {
            acknowledgements.heard(instance, position);
            if (position > follower.applied()) {
                demand.wake();
            }
        }
    }

    private void syncUntilStopped() {
        try {
            while (!stopped) {
                Duration pace = acknowledgements.anyWaiting() ? HURRIED : config.interval();
                Duration glance = GLANCE.multipliedBy(instances());
                boolean glancing = instances() > 1 && !broadcast.working() && glance.compareTo(pace) < 0;
                SyncDemand.Round round = demand.await(glancing ? glance : pace);
                try {
                    if (!glancing || round.asked() || isSyncDue(pace)) {
                        sync(round);
                    }
                } catch (RuntimeException | Error e) {
                    // Even after an Error: without this thread, reads would wait for a lease for ever.
                    reachability.failed(e);
                    round.readers().complete(false);
                    demand.failReaders();
                    Thread.sleep(HURRIED.toMillis());
                    demand.wake();
                }
            }
            demand.failReaders();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** With nobody to wake it, an instance asks. That costs little: a glance takes no lock and writes nothing. */
    private boolean isSyncDue(Duration pace) {
        return follower.lagNanos() >= pace.toNanos()
                || reachability.attempt(() -> follower.hasNews(acknowledgements.awaited()));
    }

    private void sync(SyncDemand.Round round) {
        SyncReply reply = reachability.attempt(follower::sync);
        round.readers().complete(true);
        acknowledgements.synced(reply, round.writers());
        if (follower.applied() > announced) {
            announced = follower.applied();
            broadcast.announce(follower.instance(), announced);
            if (!broadcast.working() && !reply.others().isEmpty()) {
                // The next sync is then what carries the acknowledgement.
                demand.wake();
            }
        }
    }
}
