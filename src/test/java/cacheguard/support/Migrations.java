package cacheguard.support;

import java.nio.file.Path;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/** Migrates a database as the service does, without starting it. */
public final class Migrations {

    private Migrations() {}

    public static void apply(Database database) {
        of(database).load().migrate();
    }

    /** With an adopter's own migrations from the folder. */
    public static void apply(Database database, Path own) {
        of(database)
                .locations("filesystem:db-migrations", "filesystem:" + own)
                .load()
                .migrate();
    }

    /** As the first release did, which ended at version 6 and had no repeatable migration. */
    public static void applyFirstRelease(Database database) {
        of(database).target("6").repeatableSqlMigrationPrefix("none").load().migrate();
    }

    private static FluentConfiguration of(Database database) {
        return Flyway.configure()
                .dataSource(database.jdbcUrl(), database.user(), database.password())
                .locations("filesystem:db-migrations");
    }
}
