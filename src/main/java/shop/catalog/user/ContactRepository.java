package shop.catalog.user;

import static java.util.stream.Collectors.toMap;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import org.hibernate.Session;

/** Reads and writes contact details. */
@Singleton
record ContactRepository(Session session) {

    /** Has an entry for each of these users that exists. */
    Map<String, Contact> ofUsers(List<String> userIds) {
        String sql =
                "select id, email, phone from user_profile left join user_contact on user_id = id where id = any(:ids)";
        return session
                .createNativeQuery(sql, Object[].class)
                .setParameter("ids", userIds.toArray(String[]::new))
                .getResultList()
                .stream()
                .collect(toMap(row -> (String) row[0], row -> new Contact((String) row[1], (String) row[2])));
    }

    void save(String userId, Contact contact) {
        String sql = """
                insert into user_contact (user_id, email, phone) values (:id, :email, :phone)
                on conflict (user_id) do update set email = excluded.email, phone = excluded.phone""";
        session.createNativeMutationQuery(sql)
                .setParameter("id", userId)
                .setParameter("email", contact.email(), String.class)
                .setParameter("phone", contact.phone(), String.class)
                .executeUpdate();
    }
}
