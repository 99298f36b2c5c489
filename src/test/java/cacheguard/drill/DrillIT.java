package cacheguard.drill;

import static cacheguard.tested.Tested.CROWDED;
import static cacheguard.tested.Tested.HOT;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * The drills. {@code scripts/drill} runs one by its method's name, and the build runs each as briefly as it can.
 *
 * <p>Any order works. In this one, no drill has to wait for a diagnosis to forget the one before.
 *
 * <p>No other test runs meanwhile: a diagnosis goes by rates, which a crowd that is short of CPU does not reach.
 */
@Tag("alone")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DrillIT {

    private static final String DEFENCES_ON = "Defences on";

    /** A key breaks down only if its load takes long enough for readers to pile up. */
    private static final Fault STAMPEDE = Fault.all(Fault.HOT_KEY, Fault.slowQueries(100));

    private static Shop shop;

    private Transcript transcript;

    @BeforeAll
    static void open() {
        shop = Shop.open();
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @BeforeEach
    void record(TestInfo test) {
        transcript = Transcript.of(test.getTestMethod().orElseThrow().getName());
    }

    @Test
    @EnabledIfSystemProperty(
            named = "drill.seconds",
            matches = ".+",
            disabledReason = "The last phase of failover expects the same, after a harder start")
    void healthy() {
        run("Shoppers browse, and nothing is wrong.", drill -> drill.defended("No fault", Fault.all()));
    }

    @Test
    @Order(1)
    void penetration() {
        run("A client asks for keys that do not exist.", drill -> {
            drill.undefended(Fault.ABSENT_KEYS, List.of(Defences.PENETRATION), "penetration of " + HOT.name());
            drill.defended(DEFENCES_ON, Fault.ABSENT_KEYS, "absorbed penetration of " + HOT.name());
        });
    }

    @Test
    void breakdown() {
        run("A crowd reads one key, which keeps expiring and is slow to load.", drill -> {
            drill.undefended(STAMPEDE, List.of(Defences.BREAKDOWN), "breakdown of " + CROWDED.domain());
            drill.defended(DEFENCES_ON, STAMPEDE);
        });
    }

    @Test
    void avalanche() {
        run("Every copy of the hot domain is outdated at once, again and again.", drill -> {
            drill.undefended(Fault.FLUSHES, List.of(Defences.FLUSH), "avalanche of " + HOT.name());
            drill.defended(DEFENCES_ON, Fault.FLUSHES);
        });
    }

    @Test
    void failover() {
        run("The Redis primary hangs. Then it dies, and Sentinel promotes the replica.", drill -> {
            drill.undefended(
                    Fault.FROZEN_PRIMARY, List.of(Defences.REDIS_LOSS), "avalanche of " + HOT.name(), "avalanche");
            drill.defended(DEFENCES_ON, Fault.FROZEN_PRIMARY, "absorbed avalanche");
            drill.defended("Failover", Fault.FAILOVER);
        });
    }

    @Test
    void combined() {
        Fault fault = Fault.all(Fault.ABSENT_KEYS, STAMPEDE, Fault.FLUSHES);
        run("Penetration, breakdown and avalanche come together.", drill -> {
            drill.undefended(
                    fault,
                    List.of(Defences.PENETRATION, Defences.BREAKDOWN, Defences.FLUSH),
                    "avalanche of " + HOT.name(),
                    "breakdown of " + CROWDED.domain(),
                    "penetration of " + HOT.name());
            drill.defended(DEFENCES_ON, fault, "absorbed penetration of " + HOT.name());
        });
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void slow() {
        run(
                "The database is slow, through no fault of the cache.",
                drill -> drill.unabsorbed("Slow database", Fault.slowQueries(500), "not-cache"));
    }

    private void run(String story, Consumer<Drill> phases) {
        transcript.say("\n" + story);
        Drill drill = new Drill(shop, transcript);
        String outcome = "PASS";
        try {
            phases.accept(drill);
        } catch (RuntimeException | AssertionError failure) {
            outcome = "FAIL: " + failure;
            throw failure;
        } finally {
            drill.summarise();
            transcript.say("\n" + outcome + "\nThe record is " + transcript.file());
        }
    }
}
