package shop.catalog.user;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.conditional.Preconditions;
import cacheguard.http.json.MergePatch;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.databind.JsonNode;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Changes profiles, and reads and changes contact details. Every write holds the lock on the profile's row. */
@ApplicationScoped
@Transactional
class UserService {

    record Saved(Profile profile, boolean created) {}

    private final ProfileRepository profiles;
    private final ContactRepository contacts;
    private final ProfileMapper mapper;
    private final Preconditions preconditions;
    private final MergePatch mergePatch;

    UserService(
            ProfileRepository profiles,
            ContactRepository contacts,
            ProfileMapper mapper,
            Preconditions preconditions,
            MergePatch mergePatch) {
        this.profiles = profiles;
        this.contacts = contacts;
        this.mapper = mapper;
        this.preconditions = preconditions;
        this.mergePatch = mergePatch;
    }

    Saved put(String id, ProfileRequest request, Conditions conditions) {
        boolean created = profiles.lockOrCreate(id);
        ProfileEntity row = profiles.findById(id);
        preconditions.check(conditions, created ? null : mapper.toProfile(row));
        return new Saved(mapper.update(row, request), created);
    }

    Profile patch(String id, JsonNode patch, Conditions conditions) {
        ProfileEntity row = lock(id);
        Profile current = mapper.toProfile(row);
        preconditions.check(conditions, current);
        return mapper.update(row, mergePatch.apply(current.toRequest(), patch, ProfileRequest.class));
    }

    /** The contact details go with the profile. */
    void delete(String id, Conditions conditions) {
        ProfileEntity row = lock(id);
        preconditions.check(conditions, mapper.toProfile(row));
        profiles.delete(row);
    }

    /** Returns a result for each id, which is empty if there is no such user. */
    List<Optional<Contact>> contacts(List<String> ids) {
        Map<String, Contact> found = contacts.ofUsers(ids);
        return ids.stream().map(id -> Optional.ofNullable(found.get(id))).toList();
    }

    Contact putContact(String id, Contact contact, Conditions conditions) {
        lock(id);
        preconditions.check(conditions, contacts.ofUsers(List.of(id)).get(id));
        contacts.save(id, contact);
        return contact;
    }

    private ProfileEntity lock(String id) {
        return profiles.lock(id).orElseThrow(UserService::noSuchUser);
    }

    static ProblemException noSuchUser() {
        return ProblemException.notFound("There is no such user.");
    }
}
