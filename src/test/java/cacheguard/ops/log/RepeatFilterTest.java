package cacheguard.ops.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.logging.Level;
import java.util.stream.IntStream;
import org.jboss.logmanager.ExtLogRecord;
import org.junit.jupiter.api.Test;

class RepeatFilterTest {

    private final RepeatFilter filter = new RepeatFilter();

    @Test
    void aFloodIsCutShortAndCounted() {
        assertThat(IntStream.range(0, 1000).filter(n -> filter.isLoggable(warning("pool", 0, "refused " + n))))
                .hasSize(5);
        assertThat(filter.isLoggable(warning("another", 0, "still heard"))).isTrue();

        ExtLogRecord later = warning("pool", 30, "refused");
        assertThat(filter.isLoggable(later)).isTrue();
        assertThat(later.getMdc("dropped")).isEqualTo("995");
    }

    @Test
    void passwordsInAddressesAreHidden() {
        ExtLogRecord entry = warning(
                "pool", 0, "redis://me:secret@cache:6379 and jdbc:postgresql://db/shop?password=secret&ssl=true");

        filter.isLoggable(entry);

        assertThat(entry.getMessage())
                .isEqualTo("redis://***@cache:6379 and jdbc:postgresql://db/shop?password=***&ssl=true");
    }

    private static ExtLogRecord warning(String logger, int second, String message) {
        ExtLogRecord entry = new ExtLogRecord(Level.WARNING, message, ExtLogRecord.FormatStyle.NO_FORMAT, logger);
        entry.setLoggerName(logger);
        entry.setInstant(Instant.ofEpochSecond(second));
        return entry;
    }
}
