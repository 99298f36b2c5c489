package cacheguard.ops.instances;

import cacheguard.database.DatabaseGuard;
import cacheguard.database.Jdbc;
import cacheguard.database.Lane;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The instances' reports in PostgreSQL. They go there and not to Redis, since operators need them most without Redis. */
@Singleton
record ReportStore(Jdbc jdbc, DatabaseGuard database, ObjectMapper mapper) {

    /**
     * One instance's row.
     *
     * @param report null if this release cannot read it
     */
    record Row(UUID instance, Duration age, @Nullable InstanceReport report) {}

    /** How long an instance that vanished without a word is still listed. */
    static final Duration REMEMBERED = Duration.ofMinutes(1);

    private static final int MOST_INSTANCES = 100;

    private static final String SAVE = """
            insert into instance_report values (?, now(), ?)
            on conflict (instance) do update set reported_at = excluded.reported_at, report = excluded.report""";
    private static final String OF_OTHERS = """
            select instance, (extract(epoch from now() - reported_at) * 1000)::bigint, report from instance_report
            where instance <> ? and reported_at > now() - ?::interval order by reported_at desc limit ?""";

    CompletableFuture<Integer> save(InstanceReport report) {
        return database.submit(Lane.ADMIN, () -> jdbc.update(SAVE, report.instance(), encode(report)));
    }

    CompletableFuture<List<Row>> othersThan(UUID instance) {
        return database.submit(
                Lane.ADMIN,
                () -> jdbc.list(
                        OF_OTHERS,
                        row -> new Row(
                                row.getObject(1, UUID.class),
                                Duration.ofMillis(row.getLong(2)),
                                decode(row.getBytes(3))),
                        instance,
                        REMEMBERED.toString(),
                        MOST_INSTANCES));
    }

    /** Also clears away the rows of instances that never got to remove their own. */
    CompletableFuture<Integer> remove(UUID instance) {
        return database.submit(
                Lane.ADMIN,
                () -> jdbc.update(
                        "delete from instance_report where instance = ? or reported_at < now() - ?::interval",
                        instance,
                        REMEMBERED.toString()));
    }

    private byte[] encode(InstanceReport report) {
        try {
            return mapper.writeValueAsBytes(report);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable InstanceReport decode(byte[] json) {
        try {
            return mapper.reader()
                    .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                    .readValue(json, InstanceReport.class);
        } catch (IOException ofAnotherRelease) {
            return null;
        }
    }
}
