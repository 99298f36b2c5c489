package cacheguard.support;

/** How to reach one database of a {@link PostgresServer}. */
public record Database(int port, String name, String user, String password) {

    public String jdbcUrl() {
        return "jdbc:postgresql://" + Ports.HOST + ":" + port + "/" + name;
    }

    /** The same database, reached through the proxy. */
    public Database through(TcpProxy proxy) {
        return new Database(proxy.port(), name, user, password);
    }

    public Sql sql() {
        return new Sql(this);
    }
}
