package shop.catalog.product.search;

import cacheguard.async.Time;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Lets reads by id go first where they share their only core with lists. The operating system would give the lists half
 * of it, and their requests would take more.
 *
 * <p>A thread that has worked on lists stands back for as long again, but only while the event loop has work. It learns
 * that from how long the loop takes to serve its sockets, so no core is left idle. For one thread.
 */
final class RightOfWay {

    private static final long TURN = TimeUnit.MILLISECONDS.toNanos(4);
    private static final long IDLE_LOOP = TimeUnit.MICROSECONDS.toNanos(200);

    private final Executor loop;
    private final Time time;
    private long owed;

    RightOfWay(Executor loop, Time time) {
        this.loop = loop;
        this.time = time;
    }

    void runAndGiveWay(Runnable work) throws InterruptedException {
        long start = time.nanos();
        work.run();
        owed += time.nanos() - start;
        if (owed >= TURN) {
            while (owed > 0) {
                long waited = awaitLoop();
                owed = waited < IDLE_LOOP ? 0 : Math.max(0, owed - waited);
            }
        }
    }

    private long awaitLoop() throws InterruptedException {
        long start = time.nanos();
        CountDownLatch reached = new CountDownLatch(1);
        loop.execute(reached::countDown);
        return reached.await(owed, TimeUnit.NANOSECONDS) ? time.nanos() - start : owed;
    }
}
