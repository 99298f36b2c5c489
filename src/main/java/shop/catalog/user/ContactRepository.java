package shop.catalog.user;

import cacheguard.database.Jdbc;
import com.google.common.collect.ImmutableMap;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;

/** Reads and writes contact details. */
@Singleton
record ContactRepository(Jdbc jdbc) {

    /** Has an entry for each of these users that exists. */
    Map<String, Contact> ofUsers(List<String> userIds) {
        return ImmutableMap.copyOf(jdbc.list(
                "select id, email, phone from user_profile left join user_contact on user_id = id where id = any (?)",
                row -> Map.entry(row.getString("id"), new Contact(row.getString("email"), row.getString("phone"))),
                (Object) userIds.toArray(String[]::new)));
    }

    void save(String userId, Contact contact) {
        String sql = """
                insert into user_contact (user_id, email, phone) values (?, ?, ?)
                on conflict (user_id) do update set email = excluded.email, phone = excluded.phone""";
        jdbc.update(sql, userId, contact.email(), contact.phone());
    }
}
