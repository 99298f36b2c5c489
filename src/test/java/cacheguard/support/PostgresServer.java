package cacheguard.support;

import cacheguard.Service;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** A real PostgreSQL server. It keeps its port and data across restarts. */
public final class PostgresServer implements AutoCloseable {

    private static final String USER = Service.NAME;

    private final int port = Ports.free();
    private final String password;
    private final ScratchDirectory directory = new ScratchDirectory("postgres");
    private ChildProcess process;
    private int databases;

    private PostgresServer(String password) {
        this.password = password;
    }

    /** Creates an empty server and waits until it accepts connections. */
    public static PostgresServer started() {
        PostgresServer server = new PostgresServer(UUID.randomUUID().toString());
        server.initialise();
        server.start();
        return server;
    }

    /** Stops for as long as it takes to copy the files, and starts a second server on the copy. */
    public PostgresServer copyOfFiles() {
        PostgresServer copy = new PostgresServer(password);
        stop();
        ChildProcess.run(
                List.of(
                        "cp",
                        "-Rp",
                        directory.path() + "/data",
                        copy.directory.path().toString()),
                Map.of());
        start();
        copy.start();
        return copy;
    }

    private void initialise() {
        Unchecked.run(() -> Files.writeString(directory.path().resolve("password"), Scram.cheapSecret(password)));
        ChildProcess.run(
                unprivileged("initdb --pgdata=data --username=" + USER + " --pwfile=password --auth=scram-sha-256"
                        + " --encoding=UTF8 --locale=C --no-sync"),
                Map.of());
    }

    public void start() {
        process = new ChildProcess(
                "postgres-" + port,
                unprivileged("postgres -D data -h " + Ports.HOST + " -p " + port
                        + " --unix_socket_directories= --fsync=off --max_connections=300 --wal_level=logical"),
                Map.of());
        process.awaitReady(() -> database("postgres").sql().queryLong("select 1") == 1);
    }

    /** A fast shutdown: open connections are ended. */
    public void stop() {
        process.stop("INT");
    }

    /** An immediate shutdown, after which a start recovers from the write-ahead log. */
    public void crash() {
        process.stop("QUIT");
    }

    public void restart() {
        stop();
        start();
    }

    public void freeze() {
        process.freeze();
    }

    public void thaw() {
        process.thaw();
    }

    /** Brings it back, whether it is stopped, frozen or well. */
    public void revive() {
        process.thawOr(this::start);
    }

    public int port() {
        return port;
    }

    public Database createDatabase() {
        return createDatabaseFrom(database("template1"));
    }

    /** Nobody may be connected to the template. */
    public synchronized Database createDatabaseFrom(Database template) {
        String name = Service.NAME + "_" + ++databases;
        database("postgres").sql().execute("create database " + name + " template " + template.name());
        return database(name);
    }

    /** Returns the file that holds the dump. */
    public Path dump(Database database) {
        Path file = directory.path().resolve(UUID.randomUUID() + ".dump");
        client("pg_dump", database, "--format=custom", "--file=" + file);
        return file;
    }

    /** Replaces the database with the dump. Clients see an outage, never a half-restored database. */
    public void restore(Database database, Path dump) {
        Database restored = createDatabase();
        client("pg_restore", restored, "--exit-on-error", dump.toString());
        Sql admin = database("postgres").sql();
        admin.execute("drop database " + database.name() + " with (force)");
        admin.execute("alter database " + restored.name() + " rename to " + database.name());
    }

    @Override
    public void close() {
        // An immediate shutdown rather than SIGKILL, which would leave shared memory behind.
        process.stop("QUIT");
        directory.close();
    }

    public Database database(String name) {
        return new Database(port, name, USER, password);
    }

    private void client(String program, Database database, String option, String file) {
        ChildProcess.run(
                List.of(program, "-h", Ports.HOST, "-p", "" + port, "-U", USER, "-d", database.name(), option, file),
                Map.of("PGPASSWORD", password));
    }

    private List<String> unprivileged(String commandLine) {
        return Stream.concat(
                        Stream.of("scripts/lib/unprivileged", directory.path().toString()),
                        Stream.of(commandLine.split(" ")))
                .toList();
    }
}
