package cacheguard.cache.avalanche;

import cacheguard.cache.policy.Domain;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Jdbc;
import cacheguard.database.Lane;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How often one domain's keys are read: summed in memory, and written behind in one statement. */
public final class ViewCounts {

    /** A place in the ranking, which is also the cursor for what follows. */
    record Rank(double popularity, String key) {
        static final Rank TOP = new Rank(Double.POSITIVE_INFINITY, "");
    }

    /** Bounds the memory while the database is away. */
    private static final int MAX_PENDING = 20_000;

    /** In key order, so that two instances cannot deadlock. */
    private static final String ADD = """
            insert into cache_view as old
            select ?, key, views, cache_today() + ln(views) / ln(2)
            from unnest(?::text[], ?::bigint[]) added (key, views) order by key
            on conflict (domain, key) do update set views = old.views + excluded.views, popularity = cache_today()
                + ln(excluded.views + 2 ^ greatest(old.popularity - cache_today(), -50)) / ln(2)""";

    /** A single view is forgotten after a week. */
    private static final String FORGET = """
            delete from cache_view where (domain, key) in (
                select domain, key from cache_view where domain = ? and popularity < cache_today() - 7
                limit 10000 for update skip locked)""";

    private static final String RANKED = """
            select popularity, key from cache_view where domain = ? and (popularity, key) < (?, ?)
            order by popularity desc, key desc limit ?""";

    private final Domain domain;
    private final Jdbc jdbc;
    private final DatabaseGuard database;
    private Map<String, Long> pending = new HashMap<>();

    public ViewCounts(Domain domain, Jdbc jdbc, DatabaseGuard database) {
        this.domain = domain;
        this.jdbc = jdbc;
        this.database = database;
        domain.traffic().onSlice(slice -> add(slice.found().counts()));
    }

    /** Blocks. Counts that cannot be written are dropped, since they are only estimates. */
    public void write() {
        List<Map.Entry<String, Long>> batch = List.copyOf(takePending().entrySet());
        if (batch.isEmpty()) {
            return;
        }
        String[] keys = batch.stream().map(Map.Entry::getKey).toArray(String[]::new);
        long[] views = batch.stream().mapToLong(Map.Entry::getValue).toArray();
        database.submit(
                        Lane.ADMIN,
                        () -> jdbc.update(ADD, domain.name(), keys, views) + jdbc.update(FORGET, domain.name()))
                .join();
    }

    /** Blocks. The most read first. */
    List<Rank> after(Rank last, int limit) {
        Jdbc.Row<Rank> rank = row -> new Rank(row.getDouble(1), row.getString(2));
        return database.submit(
                        Lane.ADMIN, () -> jdbc.list(RANKED, rank, domain.name(), last.popularity, last.key, limit))
                .join();
    }

    /** Nothing is recorded about a domain that preloads nothing, such as people's profiles. */
    private synchronized void add(Map<String, Long> views) {
        if (domain.policy().preload() > 0 && pending.size() < MAX_PENDING) {
            views.forEach((key, count) -> pending.merge(key, count, Long::sum));
        }
    }

    private synchronized Map<String, Long> takePending() {
        Map<String, Long> taken = pending;
        pending = new HashMap<>();
        return taken;
    }
}
