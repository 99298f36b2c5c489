package cacheguard.ops.log;

import io.quarkus.logging.LoggingFilter;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.logmanager.ExtLogRecord;
import org.jboss.logmanager.formatters.PatternFormatter;

/**
 * Keeps an outage from flooding the log, whichever library reports it: each logger gets a few warnings and errors in a
 * period. The next one that passes says in its MDC how many were dropped. It also hides the password of any URL.
 */
@LoggingFilter(name = "repeats")
public final class RepeatFilter implements Filter {

    private static final int ALLOWED = 5;
    private static final Duration PERIOD = Duration.ofSeconds(30);
    private static final Pattern URL_LOGIN = Pattern.compile("(?<=://)[^/\\s]*(?=@)|(?<=password=)[^&\\s]+");

    private static final class Budget {
        private Instant renewsAt = Instant.MIN;
        private int left;
        private long dropped;

        synchronized boolean admit(ExtLogRecord entry) {
            if (!entry.getInstant().isBefore(renewsAt)) {
                renewsAt = entry.getInstant().plus(PERIOD);
                left = ALLOWED;
            }
            if (left == 0) {
                dropped++;
                return false;
            }
            left--;
            if (dropped > 0) {
                entry.putMdc("dropped", Long.toString(dropped));
                dropped = 0;
            }
            return true;
        }
    }

    private final Map<String, Budget> budgets = new ConcurrentHashMap<>();

    @Override
    public boolean isLoggable(LogRecord record) {
        if (record.getLevel().intValue() < Level.WARNING.intValue() || !(record instanceof ExtLogRecord entry)) {
            return true;
        }
        if (!budgets.computeIfAbsent(entry.getLoggerName() + entry.getLevel(), name -> new Budget())
                .admit(entry)) {
            return false;
        }
        Matcher login = URL_LOGIN.matcher(String.valueOf(new PatternFormatter("%m").formatMessage(entry)));
        if (login.find()) {
            entry.setMessage(login.replaceAll("***"), ExtLogRecord.FormatStyle.NO_FORMAT);
        }
        return true;
    }
}
