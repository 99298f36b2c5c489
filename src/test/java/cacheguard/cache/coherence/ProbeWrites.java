package cacheguard.cache.coherence;

import cacheguard.cache.CoherentWrite;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Jdbc;
import cacheguard.database.Lane;
import io.agroal.api.AgroalDataSource;
import io.quarkus.scheduler.Scheduled;
import io.quarkus.scheduler.ScheduledExecution;
import io.quarkus.scheduler.SuccessfulExecution;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;

/** Each kind of method that an adopter may annotate. */
@Singleton
class ProbeWrites implements Scheduled.SkipPredicate {

    private static final String JOB = "probe-write";

    private final Jdbc jdbc;
    private final DatabaseGuard database;
    private final AtomicBoolean jobWanted = new AtomicBoolean();
    private final CompletableFuture<Duration> jobHeldBack = new CompletableFuture<>();
    private volatile long jobWrote;

    ProbeWrites(AgroalDataSource pool, DatabaseGuard database) {
        this.jdbc = new Jdbc(pool);
        this.database = database;
    }

    /** Returns the name of the thread that wrote. */
    @Transactional
    @CoherentWrite
    String blocking(String key) {
        insert(key);
        return Thread.currentThread().getName();
    }

    @CoherentWrite
    Uni<Integer> uni(String key) {
        return database.call(Lane.WRITE, () -> insert(key));
    }

    @CoherentWrite
    CompletionStage<Integer> stage(String key) {
        return database.submit(Lane.WRITE, () -> insert(key));
    }

    @CoherentWrite
    Uni<Void> fail(RuntimeException failure) {
        throw failure;
    }

    @CoherentWrite
    void failBlocking() throws IOException {
        throw new IOException("checked");
    }

    @Scheduled(identity = JOB, every = "1s", skipExecutionIf = ProbeWrites.class)
    @Transactional
    @CoherentWrite
    void job() {
        insert(UUID.randomUUID().toString());
        jobWrote = System.nanoTime();
    }

    /** Lets the job run once, and gives the time from its write to its end. */
    CompletableFuture<Duration> runJob() {
        jobWanted.set(true);
        return jobHeldBack;
    }

    void jobEnded(@Observes SuccessfulExecution success) {
        if (success.getExecution().getTrigger().getId().equals(JOB)) {
            jobHeldBack.complete(Duration.ofNanos(System.nanoTime() - jobWrote));
        }
    }

    @Override
    public boolean test(ScheduledExecution execution) {
        return !jobWanted.getAndSet(false);
    }

    private int insert(String key) {
        return jdbc.update("insert into probe values (?, 'written')", key);
    }
}
