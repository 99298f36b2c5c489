package shop.catalog.user;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.ColumnTransformer;
import org.jspecify.annotations.Nullable;

/** A row of {@code user_profile}. */
@Entity(name = "Profile")
@Table(name = "user_profile")
class ProfileEntity {

    @Id
    String id;

    String displayName;

    @Nullable
    String avatarUrl;

    @Nullable
    String locale;

    @ColumnTransformer(write = "cast(? as json)")
    String preferences;
}
