package shop.catalog.dictionary;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads and writes dictionary entries. */
@ApplicationScoped
class DictionaryRepository implements PanacheRepositoryBase<EntryEntity, EntryEntity.Key> {

    /**
     * No less than L1 takes for all dictionaries and their list. Jackson writes a character such as an emoji as two
     * escapes, which take 12 bytes.
     */
    static final String CACHED_BYTES = withOverheads("""
                octet_length(regexp_replace(cast(to_json(string_agg(concat(code, label, parent), '')) as text),
                    '[\\U00010000-\\U0010FFFF]', repeat('x', 12), 'g'))""");

    /** Makes other writers of this dictionary wait for the end of the transaction. */
    void lock(String name) {
        getEntityManager()
                .createNativeQuery("select 1 from dictionary_lock(?1)")
                .setParameter(1, name)
                .getSingleResult();
    }

    Map<String, Dictionary> dictionaries(Set<String> names) {
        Map<String, Dictionary> found = new HashMap<>();
        for (EntryEntity row : list("key.dictionary in ?1 and draft = false order by key.code", names)) {
            found.computeIfAbsent(row.key.dictionary(), name -> new Dictionary(name, new ArrayList<>()))
                    .entries()
                    .add(row.toEntry());
        }
        return found;
    }

    List<DictionarySummary> summaries() {
        return getEntityManager()
                .createQuery(
                        "select e.key.dictionary, count(*) from DictionaryEntry e where e.draft = false group by e.key.dictionary",
                        DictionarySummary.class)
                .getResultList();
    }

    long size(String name) {
        return count("key.dictionary", name);
    }

    long cachedBytes() {
        return number(CACHED_BYTES);
    }

    /** No less than {@link #cachedBytes}, for a fraction of its work: an escape takes at most 6 bytes for each one. */
    long cachedBytesAtMost() {
        return number(withOverheads(
                "2 + 6 * sum(octet_length(code) + octet_length(label) + coalesce(octet_length(parent), 0))"));
    }

    /** Inserts or replaces, and fails at once if the database refuses. */
    void save(EntryEntity entry) {
        getEntityManager().merge(entry);
        flush();
    }

    /** Fails at once if the database refuses. */
    void remove(EntryEntity.Key key) {
        delete("key", key);
    }

    /** Adds up each dictionary's text as JSON, 40 bytes around each entry, and 1 KiB around each dictionary. */
    private static String withOverheads(String textBytes) {
        return """
                select cast(coalesce(sum(bytes), 0) as bigint)
                from (select %s + 40 * count(*) + 1024 from dictionary_entry group by dictionary) dictionaries (bytes)
                """.formatted(textBytes);
    }

    private long number(String sql) {
        return (Long) getEntityManager().createNativeQuery(sql).getSingleResult();
    }
}
