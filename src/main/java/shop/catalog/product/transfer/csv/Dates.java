package shop.catalog.product.transfer.csv;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the start or end of a sale, as shops and spreadsheets write it.
 *
 * @param zone that of times which name none, and UTC if null
 */
public record Dates(@Nullable ZoneId zone, Instant now) {

    private static final List<DateTimeFormatter> CERTAIN = days(
            "uuuu-M-d", "uuuu/M/d", "d.M.y", "uuuu.M.d", "d-MMM-y", "d [MMMM][MMM] y", "[MMMM][MMM] d, y", "uuuu年M月d日");
    private static final List<DateTimeFormatter> RIVALS = days("d/M/y", "M/d/y", "d-M-y", "M-d-y");
    private static final DateTimeFormatter HOURS_24 = strict(pattern("['T'][,][ ]H:mm[:ss]")
            .optionalStart()
            .appendFraction(NANO_OF_SECOND, 1, 9, true)
            .optionalEnd()
            .appendPattern("[ ][XXX][XX][X]"));
    private static final DateTimeFormatter HOURS_12 = strict(pattern("[,][ ]h:mm[:ss][ ][\u202f]a"));
    private static final LocalTime LAST_MINUTE = LocalTime.of(23, 59);
    /** People write 9999-12-31 for "never", and the end of that day is too late to store. */
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999999Z");

    /** Whether times that name no zone are only guessed to be in UTC. */
    public boolean guessesZone() {
        return zone == null;
    }

    public boolean isPast(Instant moment) {
        return moment.isBefore(now);
    }

    public @Nullable Instant start(Row row, Column column) {
        return read(row, column, false);
    }

    /** The first moment after the sale. A day alone, or its last minute on a local clock, includes all of that day. */
    public @Nullable Instant end(Row row, Column column) {
        return read(row, column, true);
    }

    private @Nullable Instant read(Row row, Column column, boolean end) {
        String text = row.text(column);
        if (text == null) {
            return null;
        }
        List<Instant> readings = readings(text, end);
        // Which of two past days is meant changes no price. The wider window never ends before it starts.
        if (readings.size() == 1 || (readings.size() == 2 && isPast(readings.get(1)))) {
            return readings.get(end ? readings.size() - 1 : 0);
        }
        String cause = readings.isEmpty() ? "is not a date" : "could be two days";
        row.reject(column, cause + "; write it as 2026-12-31 or 2026-12-31 18:00");
        return null;
    }

    /** Every moment that the text can mean, in order: none, one, or the two of {@code 01/02/2027}. */
    private List<Instant> readings(String text, boolean end) {
        for (DateTimeFormatter format : CERTAIN) {
            Optional<Instant> moment = parse(text, format, end);
            if (moment.isPresent()) {
                return List.of(moment.get());
            }
        }
        return RIVALS.stream()
                .flatMap(format -> parse(text, format, end).stream())
                .distinct()
                .sorted()
                .toList();
    }

    private Optional<Instant> parse(String text, DateTimeFormatter format, boolean end) {
        try {
            ParsePosition position = new ParsePosition(0);
            LocalDate day = LocalDate.from(format.parse(text, position));
            Instant moment = at(day, text.substring(position.getIndex()), end);
            return day.getYear() < 1000 ? Optional.empty() : Optional.of(moment.isAfter(LATEST) ? LATEST : moment);
        } catch (DateTimeException anotherFormat) {
            return Optional.empty();
        }
    }

    private Instant at(LocalDate day, String time, boolean end) {
        ZoneId local = zone == null ? ZoneOffset.UTC : zone;
        if (time.isEmpty()) {
            return day.plusDays(end ? 1 : 0).atStartOfDay(local).toInstant();
        }
        TemporalAccessor parsed = (time.endsWith("M") || time.endsWith("m") ? HOURS_12 : HOURS_24).parse(time);
        LocalTime clock = LocalTime.from(parsed).truncatedTo(ChronoUnit.MICROS);
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        if (offset == null && end && !clock.isBefore(LAST_MINUTE)) {
            return at(day, "", true);
        }
        return day.atTime(clock).atZone(offset == null ? local : offset).toInstant();
    }

    // A "y" stands for a year of four digits or of two.
    private static List<DateTimeFormatter> days(String... patterns) {
        return Stream.of(patterns)
                .map(day -> strict(pattern(day.replace("y", "[uuuu][uu]"))))
                .toList();
    }

    private static DateTimeFormatterBuilder pattern(String pattern) {
        return new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
    }

    private static DateTimeFormatter strict(DateTimeFormatterBuilder format) {
        return format.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    }
}
