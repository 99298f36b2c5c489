package cacheguard.support;

import java.io.File;
import java.io.FileOutputStream;

/** The service's classes as one start has parsed and verified them, which saves every later start a quarter. */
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
            service.launchWith("-XX:ArchiveClassesAtExit=" + ARCHIVE)
                    .awaitReady()
                    .stop();
        }
    }
}
