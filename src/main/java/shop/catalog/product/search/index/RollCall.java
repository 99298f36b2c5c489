package shop.catalog.product.search.index;

import cacheguard.async.Futures;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.ChangeLog;
import cacheguard.cache.coherence.Coherence;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import io.agroal.api.AgroalDataSource;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lets an import wait until every instance lists its rows. The question and the answers travel through the change log,
 * so an instance hears the question after the rows, and nobody holds a connection meanwhile.
 */
@Singleton
public class RollCall {

    private static final String QUESTIONS = "product-index-questions";
    private static final String ANSWERS = "product-index-answers";
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration PACE = Duration.ofMillis(10);

    private final ProductIndex index;
    private final Coherence coherence;
    private final DatabaseGuard database;
    private final ChangeLog log;
    private final Map<String, AtomicInteger> answers = new ConcurrentHashMap<>();

    RollCall(ProductIndex index, Coherence coherence, DatabaseGuard database, AgroalDataSource pool) {
        this.index = index;
        this.coherence = coherence;
        this.database = database;
        this.log = new ChangeLog(pool);
    }

    /** Completes once every instance lists what was committed before, or after two minutes. Never fails. */
    public Uni<Void> awaitListed() {
        String question = UUID.randomUUID().toString();
        AtomicInteger answered = new AtomicInteger();
        // The rows get their positions first.
        return coherence
                .awaitVisible()
                .invoke(() -> answers.put(question, answered))
                .map(visible -> coherence.instances())
                .call(() -> say(QUESTIONS, question))
                .chain(asked -> Multi.createFrom()
                        .ticks()
                        .every(PACE)
                        .onOverflow()
                        .drop()
                        .filter(tick -> answered.get() >= Math.min(asked, coherence.instances()))
                        .toUni())
                .ifNoItem()
                .after(PATIENCE)
                .fail()
                .onFailure()
                .recoverWithNull()
                .eventually(() -> {
                    answers.remove(question);
                })
                .replaceWithVoid();
    }

    void listen(@Observes @Priority(CacheAdmin.START_PRIORITY + 1) StartupEvent event, ChangeIndex changes) {
        changes.follow(QUESTIONS).onChange(question -> {
            if (question.key() != null) {
                Futures.ignore(index.awaitListed(PATIENCE)
                        .thenCompose(listed -> say(ANSWERS, question.key() + " " + coherence.instance())
                                .subscribeAsCompletionStage()));
            }
        });
        changes.follow(ANSWERS)
                .onChange(answer -> answers.forEach((question, answered) -> {
                    if (answer.key() != null && answer.key().startsWith(question)) {
                        answered.incrementAndGet();
                    }
                }));
    }

    private Uni<Void> say(String domain, String key) {
        return database.run(Lane.SEARCH, () -> log.append(domain, key, false)).chain(coherence::awaitVisible);
    }
}
