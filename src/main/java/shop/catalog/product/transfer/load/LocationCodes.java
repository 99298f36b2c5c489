package shop.catalog.product.transfer.load;

import com.google.common.collect.SortedSetMultimap;
import com.google.common.collect.TreeMultimap;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import shop.catalog.dictionary.Dictionary;
import shop.catalog.dictionary.DictionaryRoom;
import shop.catalog.dictionary.EntryRequest;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Row;
import shop.catalog.product.transfer.format.Entry;
import shop.catalog.product.transfer.format.Slugs;
import shop.catalog.product.transfer.sql.Transaction;

/** The {@code locations} dictionary, and what a file adds to it. A file names a location by its code or its label. */
final class LocationCodes {

    private static final String INSERT = """
            insert into dictionary_entry (dictionary, code, label)
            select 'locations', code, label from unnest(?::text[], ?::text[]) added (code, label)
            where code in (select jsonb_object_keys(locations) from plan where id is null or restocked)
            on conflict do nothing""";

    private final Set<String> codes = new HashSet<>();
    private final SortedSetMultimap<String, String> codesByName = TreeMultimap.create();
    private final Map<String, String> addedLabels = new LinkedHashMap<>();
    private final Set<String> named = new HashSet<>();
    private boolean madeFromLabel;
    private boolean saved;

    private LocationCodes() {}

    static LocationCodes load(Transaction transaction) throws SQLException, IOException {
        LocationCodes locations = new LocationCodes();
        transaction.forEach(
                "select code, label from dictionary_entry where dictionary = 'locations' order by code",
                row -> locations.index(row.getString("code"), row.getString("label")));
        return locations;
    }

    /** The counts by the codes of their locations, where null keeps what is stored. Notes a fault for any without one. */
    Map<String, @Nullable Long> resolve(Entry.Places places, Row row) {
        Map<String, @Nullable Long> counts = new HashMap<>();
        for (Entry.Count count : places.counts()) {
            String code = code(count.location(), places.unknown(), row, count.column());
            if (code != null && counts.containsKey(code)) {
                row.fault(count.column(), "names the location " + code + " twice");
            } else if (code != null) {
                named.add(code);
                counts.put(code, count.onHand());
            }
        }
        return counts;
    }

    boolean anyNamed() {
        return !named.isEmpty();
    }

    /** Whether the file names a single location, by a label that is unknown here. */
    boolean namesOneNewLabel() {
        return madeFromLabel && named.size() == 1;
    }

    String[] added() {
        return addedLabels.keySet().toArray(String[]::new);
    }

    /** Saves the new locations that the plan uses. */
    void save(Transaction transaction) throws SQLException {
        saved = !addedLabels.isEmpty()
                && transaction.execute(INSERT, added(), addedLabels.values().toArray(String[]::new)) > 0;
    }

    /** Refuses saved locations that the dictionaries' cache cannot hold. Their other writers wait from here on. */
    void requireRoom(Transaction transaction, DictionaryRoom room) throws SQLException {
        if (saved) {
            transaction.execute(DictionaryRoom.LOCK);
            room.requireInL1(transaction.number(DictionaryRoom.BYTES));
        }
    }

    private @Nullable String code(String name, Entry.Unknown unknown, Row row, Column column) {
        if (codes.contains(name)) {
            return name;
        }
        SortedSet<String> known = codesByName.get(name.toLowerCase(Locale.ROOT));
        if (unknown != Entry.Unknown.NEW_CODE && !known.isEmpty()) {
            if (known.size() == 1) {
                return known.first();
            }
            row.fault(column, "may mean the location " + known.first() + " or " + known.last() + "; give its code");
        } else if (unknown == Entry.Unknown.REFUSED) {
            row.reject(column, "is no code or label of the dictionary locations; add it there first");
        } else if (name.isEmpty() || name.length() > EntryRequest.MAX_TEXT) {
            row.fault(column, "names a location that is not 1 to " + EntryRequest.MAX_TEXT + " characters long");
        } else if (codes.size() >= Dictionary.MAX_ENTRIES) {
            row.fault(column, "would make more than " + Dictionary.MAX_ENTRIES + " locations");
        } else {
            madeFromLabel |= unknown == Entry.Unknown.NEW_LABEL;
            String code = unknown == Entry.Unknown.NEW_CODE ? name : Slugs.unused(name, "location", codes);
            addedLabels.put(code, name);
            index(code, name);
            return code;
        }
        return null;
    }

    private void index(String code, String label) {
        codes.add(code);
        codesByName.put(code.toLowerCase(Locale.ROOT), code);
        codesByName.put(label.toLowerCase(Locale.ROOT), code);
    }
}
