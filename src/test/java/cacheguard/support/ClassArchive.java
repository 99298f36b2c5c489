package cacheguard.support;

import cacheguard.tested.Tested;
import cacheguard.tested.TestedDomain;
import java.io.File;
import java.io.FileOutputStream;
import java.util.Random;

/** The service's classes as one short run has parsed and verified them, which makes every later start cheaper. */
final class ClassArchive {

    private static final File ARCHIVE = new File("target/service.jsa");

    private ClassArchive() {}

    static synchronized String path() {
        Unchecked.run(() -> {
            // Other test JVMs wait here for the one that makes it.
            try (FileOutputStream turn = new FileOutputStream(ARCHIVE + ".lock")) {
                turn.getChannel().lock();
                if (ARCHIVE.lastModified() < new File("." + ServiceProcess.JAR).lastModified()) {
                    make();
                }
            }
        });
        return ARCHIVE.toString();
    }

    private static void make() {
        try (PostgresServer postgres = PostgresServer.started();
                RedisServer redis = RedisServer.started();
                ServiceProcess service = new ServiceProcess(postgres.createDatabase(), redis.uri())) {
            service.launchWith("-XX:ArchiveClassesAtExit=" + ARCHIVE).awaitReady();
            loadWhatRequestsNeed(service);
            service.stop();
        }
    }

    /** The answers do not matter. */
    private static void loadWhatRequestsNeed(ServiceProcess service) {
        for (TestedDomain domain : Tested.DOMAINS) {
            domain.create("1", "Created").sendTo(service);
            Call.get(domain.path("1")).sendTo(service);
            domain.update("1", "Updated").sendTo(service);
        }
        Call.get(Tested.SERVICE.uncachedPath(new Random(0))).sendTo(service);
        service.api().poll("/q/metrics");
    }
}
