package shop.catalog.product.search;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.async.Time;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RightOfWayTest {

    private long micros;

    /** A hundred lists take 100 ms by themselves. */
    @ParameterizedTest
    @CsvSource({"1000, 200000", "20, 100500"})
    void listsStandBackForABusyLoopOnly(long loopMicros, long totalMicros) throws InterruptedException {
        RightOfWay way = new RightOfWay(
                task -> {
                    micros += loopMicros;
                    task.run();
                },
                new Time() {
                    @Override
                    public long nanos() {
                        return MICROSECONDS.toNanos(micros);
                    }
                });

        for (int i = 0; i < 100; i++) {
            way.runAndGiveWay(() -> micros += 1000);
        }

        assertThat(micros).isEqualTo(totalMicros);
    }
}
