package shop.catalog.dictionary;

import cacheguard.cache.Documents;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.http.problem.ProblemException;
import jakarta.inject.Singleton;

/** The limits on dictionaries. They have no copy in Redis, so one that L1 cannot hold is loaded for every read. */
@Singleton
public record DictionaryRoom(DictionaryRepository repository, Documents documents, CacheAdmin caches) {

    /** For a writer with a connection of its own: the statement to run before {@link #BYTES}. */
    public static final String LOCK = "select dictionary_lock('" + DictionaryLoader.ALL + "')";

    /** The query whose answer such a writer gives to {@link #requireInL1(long)}. */
    public static final String BYTES = DictionaryRepository.CACHED_BYTES;

    /** The list of dictionaries is read and cached whole. */
    private static final int MAX_DICTIONARIES = 1_000;

    /** Throws a 409 if the dictionary can take no further entry. */
    void requireForNewEntry(String name) {
        long size = repository.size(name);
        if (size >= Dictionary.MAX_ENTRIES) {
            throw ProblemException.conflict("A dictionary holds at most " + Dictionary.MAX_ENTRIES + " entries.");
        }
        if (size == 0 && repository.summaries().size() >= MAX_DICTIONARIES) {
            throw ProblemException.conflict("There can be at most " + MAX_DICTIONARIES + " dictionaries.");
        }
    }

    boolean grows(Dictionary.Entry before, Dictionary.Entry after) {
        return documents.of(after).json().length > documents.of(before).json().length;
    }

    /** Throws a 409 unless all dictionaries, as this transaction has left them, fit L1 together. */
    void requireInL1() {
        // Writers of different dictionaries take turns from here, or each could claim the same room.
        repository.lock(DictionaryLoader.ALL);
        if (repository.cachedBytesAtMost() > room()) {
            requireInL1(repository.cachedBytes());
        }
    }

    public void requireInL1(long bytes) {
        long room = room();
        if (bytes > room) {
            throw ProblemException.conflict("The dictionaries would take " + bytes + " bytes, and their cache holds "
                    + room + ". Delete or shorten entries, or have its l1Size raised.");
        }
    }

    private long room() {
        return caches.state(DictionaryLoader.DOMAIN).policy().l1Size();
    }
}
