package shop.catalog.user;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** A row of {@code user_contact}. */
@Entity(name = "Contact")
@Table(name = "user_contact")
class ContactEntity {

    @Id
    String userId;

    @Nullable
    String email;

    @Nullable
    String phone;

    protected ContactEntity() {}

    ContactEntity(String userId, Contact contact) {
        this.userId = userId;
        this.email = contact.email();
        this.phone = contact.phone();
    }

    Contact toContact() {
        return new Contact(email, phone);
    }
}
