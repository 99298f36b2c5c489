package cacheguard.drill;

import static cacheguard.tested.Tested.CROWDED;
import static cacheguard.tested.Tested.HOT;

import cacheguard.support.Loops;
import cacheguard.support.RedisServer;
import cacheguard.support.Unchecked;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Something that goes wrong, and lasts until what {@link #begin} returns is closed. */
interface Fault {

    Fault ABSENT_KEYS = shop ->
            new Crowd(shop, 300, random -> HOT.path(Integer.toString(random.nextInt(1_000_000, Integer.MAX_VALUE))));

    /** The key expires early in a turn of {@code slowQueries(100)}, so its readers wait for most of one. */
    Fault HOT_KEY = shop -> new Crowd(shop, 300, random -> CROWDED.path());

    /** Often enough that every diagnosis has one in its window. */
    Fault FLUSHES = shop -> {
        RateLimiter pace = RateLimiter.create(1 / 8.0);
        Loops loops = new Loops();
        loops.repeat(() -> {
            if (pace.tryAcquire()) {
                shop.flush();
            }
            Uninterruptibles.sleepUninterruptibly(100, TimeUnit.MILLISECONDS);
        });
        return loops;
    };

    Fault FROZEN_PRIMARY = shop -> {
        RedisServer primary = shop.redis().servers().get(0).process();
        primary.freeze();
        return primary::thaw;
    };

    /** Shoppers browse all the while. The window of the diagnosis is counted from when it is over. */
    Fault FAILOVER = shop -> {
        shop.redis().failOver();
        shop.awaitRedis();
        return () -> {};
    };

    AutoCloseable begin(Shop shop);

    /** Makes each query on the hot table wait, for up to this long. */
    static Fault slowQueries(int millis) {
        return shop -> {
            Loops loops = new Loops();
            loops.repeat(() -> shop.stack().sql().execute("""
                    do $$ begin
                        for turn in 1..%d loop
                            lock table %s;
                            perform pg_sleep_for('%d ms');
                            commit;
                        end loop;
                    end $$""".formatted(
                            1000 / millis, HOT.table().name(), millis)));
            return loops;
        };
    }

    static Fault all(Fault... faults) {
        return shop -> {
            List<AutoCloseable> begun =
                    Stream.of(faults).map(fault -> fault.begin(shop)).toList();
            return () -> begun.forEach(fault -> Unchecked.run(fault::close));
        };
    }
}
