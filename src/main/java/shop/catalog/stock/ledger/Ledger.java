package shop.catalog.stock.ledger;

import jakarta.inject.Singleton;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;

/** Tells the triggers that write the ledger what they cannot see in a row: why it changes, and who acts. */
@Singleton
public record Ledger(Session session) {

    /** Takes the reason, and the actor or empty text. */
    public static final String ATTRIBUTE =
            "select set_config('catalog.stock_reason', ?, true) || set_config('catalog.stock_actor', ?, true)";

    /** Holds for this transaction's movements from here on. Earlier changes reach their rows first. */
    public void attribute(String reason, @Nullable String actor) {
        session.flush();
        session.createNativeQuery(ATTRIBUTE, String.class)
                .setParameter(1, reason)
                .setParameter(2, actor == null ? "" : actor)
                .getSingleResult();
    }
}
