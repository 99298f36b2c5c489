package cacheguard.support.redis;

import static java.util.stream.Collectors.joining;

import cacheguard.Service;
import cacheguard.support.Ports;
import cacheguard.support.RedisServer;
import cacheguard.support.ScratchDirectory;
import cacheguard.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** A Redis server or sentinel as in production: with TLS, and the service's user from the ACL files in {@code redis/}. */
public final class SecuredNode implements AutoCloseable {

    /** The part of the service's password that looks the same however it is encoded. */
    public static final String SECRET = UUID.randomUUID().toString();

    public static final Certificate CERTIFICATE = Certificate.issuedFor("IP:" + Ports.HOST);

    static final String ADMIN_PASSWORD = UUID.randomUUID().toString();

    /** With characters that mean something in a URI. */
    private static final String PASSWORD = "@:/+%" + SECRET;

    private final int port = Ports.free();
    private final ScratchDirectory directory = new ScratchDirectory("acl");
    private final RedisServer server;

    private SecuredNode(String aclFile, String... arguments) {
        Path users = directory.path().resolve("users.acl");
        Unchecked.run(() -> Files.writeString(users, """
                user default on >%s ~* &* +@all
                %s >%s
                """.formatted(
                        ADMIN_PASSWORD, Files.readString(Path.of(aclFile)).strip(), PASSWORD)));
        List<String> security = List.of(
                "--aclfile=" + users,
                "--masterauth=" + ADMIN_PASSWORD,
                "--tls-port=" + port,
                "--tls-cert-file=" + CERTIFICATE.file(),
                "--tls-key-file=" + CERTIFICATE.key(),
                "--tls-ca-cert-file=" + CERTIFICATE.file(),
                "--tls-auth-clients=no",
                "--tls-replication=yes",
                "--repl-diskless-sync-delay=0");
        server = RedisServer.started(Stream.concat(security.stream(), Stream.of(arguments))
                .flatMap(option -> Stream.of(option.split("=", 2)))
                .toArray(String[]::new));
    }

    /** Further options are written {@code --name=value}. */
    public static SecuredNode server(String... options) {
        return new SecuredNode("redis/server.acl", options);
    }

    static SecuredNode sentinel() {
        return new SecuredNode("redis/sentinel.acl", "--sentinel");
    }

    /** What a service needs to trust these nodes and log in. */
    public static Map<String, String> clientSettings() {
        return Map.of(
                Service.NAME + ".redis.user",
                Service.NAME,
                "quarkus.redis.password",
                PASSWORD,
                "quarkus.redis.tls-configuration-name",
                "redis",
                "quarkus.tls.redis.trust-store.pem.certs",
                CERTIFICATE.file());
    }

    static String uris(List<SecuredNode> nodes) {
        return nodes.stream().map(SecuredNode::uri).collect(joining(","));
    }

    /** Runs one command as the administrator. */
    public String command(String... words) {
        Stream<String> login = Stream.of(
                "--tls", "--cacert", CERTIFICATE.file(), "-p", port(), "--no-auth-warning", "-a", ADMIN_PASSWORD);
        return server.command(Stream.concat(login, Stream.of(words)).toArray(String[]::new));
    }

    /** What this node has refused the service's user, or nothing. */
    public String refusals() {
        String log = command("ACL", "LOG", "100");
        return log.contains("username\n" + Service.NAME) ? log : "";
    }

    public boolean isPrimary() {
        return command("ROLE").startsWith("master");
    }

    public boolean isSyncedReplica() {
        return command("INFO", "replication").contains("master_link_status:up");
    }

    /** For killing, freezing and starting again. */
    public RedisServer process() {
        return server;
    }

    public String uri() {
        return "rediss://" + address();
    }

    String address() {
        return Ports.HOST + ":" + port;
    }

    String port() {
        return Integer.toString(port);
    }

    @Override
    public void close() {
        server.close();
        directory.close();
    }
}
