package cacheguard.drill;

import static cacheguard.tested.Tested.HOT;
import static cacheguard.tested.Tested.SERVICE;

import cacheguard.support.Call;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Unchecked;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sends GETs to random instances at a steady rate. Like real visitors, it does not slow down when the service does. */
public final class Crowd implements AutoCloseable {

    /** The status is 0 if no answer came, or if too many were outstanding to send the request. */
    public record Visit(int status, long millis) {

        public boolean served() {
            return status == 200;
        }
    }

    /** Five seconds' worth, so that a machine which stalls makes shoppers wait, not fail. */
    private static final int MOST_OUTSTANDING = 1500;

    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final Semaphore room = new Semaphore(MOST_OUTSTANDING);
    private final Queue<Visit> visits = new ConcurrentLinkedQueue<>();
    private final Random random = new Random(1);

    Crowd(Shop shop, int perSecond, Function<Random, String> paths) {
        this(shop.stack().instances(), perSecond, paths);
    }

    public Crowd(List<ServiceProcess> instances, int perSecond, Function<Random, String> paths) {
        clock.scheduleAtFixedRate(
                () -> send(Call.get(paths.apply(random)), instances.get(random.nextInt(instances.size()))),
                0,
                1_000_000 / perSecond,
                TimeUnit.MICROSECONDS);
    }

    /** Legitimate traffic: reads by key, and one time in ten a list, which needs the database. */
    static Crowd shoppers(Shop shop) {
        return new Crowd(
                shop,
                300,
                random -> random.nextInt(10) == 0
                        ? SERVICE.uncachedPath(random)
                        : HOT.path(Integer.toString(random.nextInt(1, Shop.KEYS + 1))));
    }

    /** The visits that have ended since the last call. */
    public List<Visit> drain() {
        return Stream.generate(visits::remove).limit(visits.size()).toList();
    }

    /** Waits for the answers that are outstanding. */
    @Override
    public void close() {
        clock.shutdown();
        Unchecked.run(() -> clock.awaitTermination(1, TimeUnit.MINUTES));
        room.acquireUninterruptibly(MOST_OUTSTANDING);
    }

    private void send(Call call, ServiceProcess instance) {
        if (!room.tryAcquire()) {
            visits.add(new Visit(0, 0));
            return;
        }
        long start = System.nanoTime();
        call.beginOn(instance).thenAccept(reply -> {
            visits.add(new Visit(reply.status(), TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start)));
            room.release();
        });
    }
}
