package drill;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Causes failures on the running demo through its API, first with their defences off and then on, for its console to
 * show. It judges nothing: DrillIT does. {@code scripts/demo/drill} compiles and starts it, without Maven.
 */
final class DemoDrill {

    private static final int MOST_PRODUCTS = 1000;

    private final Demo demo;
    private final Changes changes;
    private final int seconds;
    private final List<JsonNode> products = new ArrayList<>();

    private DemoDrill(Demo demo, Changes changes, int seconds) {
        this.demo = demo;
        this.changes = changes;
        this.seconds = seconds;
    }

    /** Takes the port, the drill's name, the seconds of a phase, and a file to lock. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Demo demo = new Demo(Integer.parseInt(arguments[0]), System.getenv("CATALOG_ADMIN_TOKEN"));
        Changes changes = new Changes(demo);
        Runtime.getRuntime().addShutdownHook(new Thread(changes::close));
        // A second drill would take the first one's changes for what it has to put back.
        try (FileChannel lock =
                        FileChannel.open(Path.of(arguments[3]), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                changes) {
            if (lock.tryLock() == null) {
                throw new IllegalStateException("another drill is running against this demo.");
            }
            new DemoDrill(demo, changes, Integer.parseInt(arguments[2])).run(arguments[1]);
        } catch (IllegalStateException failure) {
            System.err.println("error: " + failure.getMessage());
            System.exit(1);
        }
    }

    private void run(String name) throws InterruptedException {
        // A cold cache under load would be an avalanche of its own.
        demo.call("POST", "/admin/caches/products/preload", "");
        readProducts();
        System.out.println(
                "Shoppers read 300 products a second throughout. Ctrl-C ends the drill and undoes its changes.");
        System.out.println("The diagnosis covers the last 10 seconds, so it changes that much later than the figures.");
        List<String> summary = new ArrayList<>();
        for (Failure failure :
                List.of(Failure.penetration(demo), Failure.breakdown(demo, group()), Failure.avalanche(changes))) {
            if (name.equals("all") || name.equals(failure.name())) {
                System.out.printf(
                        "%n== %s ==%n%s%nWatch the chart of %s in the console: %s/#/console?domain=%3$s%n",
                        failure.name(), failure.story(), failure.cache(), demo.origin());
                summary.add(phase(failure, false).row(failure.name() + ", off"));
                summary.add(phase(failure, true).row(failure.name() + ", on"));
            }
        }
        System.out.println("\nEach phase as a whole, with the diagnosis at its end:\n" + Figures.HEADING);
        summary.forEach(System.out::println);
    }

    private void readProducts() {
        String next = "";
        while (next != null && products.size() < MOST_PRODUCTS) {
            JsonNode page = demo.get("/products?limit=200&cursor=" + next);
            page.path("items").forEach(products::add);
            next = page.path("next").textValue();
        }
    }

    private String group() {
        return products.stream()
                .flatMap(product -> Stream.ofNullable(product.path("group").textValue()))
                .filter(code -> code.matches("[\\w-]+"))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "no product is in a group. Delete .local/run to start the demo afresh."));
    }

    private Figures phase(Failure failure, boolean defended) throws InterruptedException {
        System.out.printf(
                "%nDefences %s: %s%n%s%n",
                defended ? "on" : "off", String.join(", ", failure.defences()), Figures.HEADING);
        changes.override(failure.cache(), failure.patch(defended));
        Random random = new Random();
        Queue<Demo.Visit> visits = new ConcurrentLinkedQueue<>();
        Runnable shopper = () -> demo.visit("/products/"
                        + products.get(random.nextInt(products.size()))
                                .path("id")
                                .asText())
                .thenAccept(visits::add);
        // The service counts by the full second.
        Instant begins = Instant.ofEpochSecond(Instant.now().getEpochSecond() + 1);
        ScheduledExecutorService clock = Executors.newScheduledThreadPool(2);
        try {
            clock.scheduleAtFixedRate(shopper, 0, Failure.STEADY.toNanos(), TimeUnit.NANOSECONDS);
            Future<?> cause = clock.scheduleAtFixedRate(
                    failure.cause(),
                    Duration.between(Instant.now(), begins).toNanos(),
                    failure.pace().toNanos(),
                    TimeUnit.NANOSECONDS);
            Figures figures = watch(begins, visits);
            if (cause.isDone()) {
                throw new IllegalStateException("the demo refused a call that causes the failure.");
            }
            return figures;
        } finally {
            clock.shutdown();
        }
    }

    /** Prints each second once the service reports it. */
    private Figures watch(Instant begins, Queue<Demo.Visit> visits) throws InterruptedException {
        Figures all = Figures.NONE;
        while (all.seconds() < seconds) {
            Thread.sleep(1100 - System.currentTimeMillis() % 1000);
            JsonNode overview = demo.get("/admin/overview");
            int reported = (int) Duration.between(
                            begins, Instant.parse(overview.path("until").asText()))
                    .toSeconds();
            while (all.seconds() < Math.min(seconds, reported)) {
                Figures second = Figures.of(
                        overview,
                        reported - all.seconds(),
                        Stream.generate(visits::remove).limit(visits.size()).toList());
                all = all.plus(second);
                System.out.println(second.row("second " + all.seconds()));
            }
        }
        return all;
    }
}
