package shop.catalog.dictionary;

import static java.util.Objects.requireNonNullElse;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.conditional.Preconditions;
import cacheguard.http.problem.ProblemException;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.Optional;
import java.util.Set;
import org.hibernate.exception.ConstraintViolationException;

/** Changes dictionaries. The database guards their shape, so that plain SQL cannot break it either. */
@ApplicationScoped
class DictionaryService {

    private final DictionaryRepository repository;
    private final DictionaryRoom room;
    private final Preconditions preconditions;

    DictionaryService(DictionaryRepository repository, DictionaryRoom room, Preconditions preconditions) {
        this.repository = repository;
        this.room = room;
        this.preconditions = preconditions;
    }

    /** Returns whether the entry is new. */
    @Transactional
    boolean put(String name, String code, EntryRequest request, Conditions conditions) {
        repository.lock(name);
        EntryEntity.Key key = new EntryEntity.Key(name, code);
        EntryEntity entry = new EntryEntity(key, request);
        Optional<Dictionary.Entry> before = repository.findByIdOptional(key).map(EntryEntity::toEntry);
        check(conditions, name, before.isPresent());
        if (before.isEmpty()) {
            room.requireForNewEntry(name);
        }
        try {
            repository.save(entry);
        } catch (ConstraintViolationException refusal) {
            throw switch (refusal.getKind()) {
                case FOREIGN_KEY ->
                    ProblemException.invalid("parent", "must be the code of an entry of this dictionary");
                case CHECK -> ProblemException.conflict("This parent would make the entry its own ancestor.");
                case UNIQUE -> ProblemException.conflict("The entry was created meanwhile. Try again.");
                default -> refusal;
            };
        }
        if (before.isEmpty() || room.grows(before.get(), entry.toEntry())) {
            room.requireInL1();
        }
        return before.isEmpty();
    }

    @Transactional
    void delete(String name, String code, Conditions conditions) {
        repository.lock(name);
        EntryEntity.Key key = new EntryEntity.Key(name, code);
        if (repository.findByIdOptional(key).isEmpty()) {
            throw ProblemException.notFound("There is no such entry.");
        }
        check(conditions, name, true);
        try {
            repository.remove(key);
        } catch (ConstraintViolationException refusal) {
            throw ProblemException.conflict(
                    switch (requireNonNullElse(refusal.getConstraintName(), "")) {
                        case "dictionary_entry_parent" -> "The entry has children. Move or delete them first.";
                        case "stock_location_known" -> "The location has stock. Transfer it first.";
                        // No constraint but a trigger keeps the location default.
                        case "" -> "This entry always exists.";
                        default -> "The entry is in use. Change what refers to it first.";
                    });
        }
    }

    private void check(Conditions conditions, String name, boolean entryExists) {
        preconditions.checkPart(
                conditions,
                entryExists,
                () -> repository.dictionaries(Set.of(name)).get(name));
    }
}
