package shop.catalog.template;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.ChildProcess;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * Follows {@code docs/adopting.md}: adopts a copy of this project, lets both sides work on, and takes the template's
 * changes. The two repositories are left in {@code target/adoption}. It runs a drill, and so runs alone.
 */
@Tag("alone")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AdoptionIT {

    /** {@code -Dadoption.tests='*IT'} runs every scenario and drill. */
    private static final String TESTS = System.getProperty(
            "adoption.tests", "StoresIT,PageIT,InstanceFaultsIT#pausedPastItsLease,DrillIT#penetration");

    private static final String TEMPLATE = "target/adoption/template";
    private static final String PLACES = "target/adoption/places";

    private static final String COPY = """
            rm -rf target/adoption
            mkdir -p target/adoption/template
            tar -c --exclude={target,.git,.local,.env} -f - . | tar -x -C target/adoption/template -f -
            cd target/adoption/template
            git init --quiet && git add --all && git commit --quiet --message Release
            git clone --quiet . ../places
            """;

    private static final String ADOPTERS_WORK = """
            scripts/adopt com.acme places
            echo 'create table own (id int primary key);' >db-migrations/V99__own.sql
            perl -pi -e 's/(?=^places.admin-roles)/# Their own setting.\\n/' src/main/resources/application.properties
            echo '// Their own.' >>src/main/java/com/acme/places/store/Store.java
            echo 'Their own.' >README.md
            rm docs/runbook.md
            git add --all && git commit --quiet --message Adopt
            """;

    private static final String TEMPLATES_WORK = """
            echo '// A later fix.' | tee -a src/main/java/cacheguard/{Service,cache/GuardedCache}.java \\
              src/test/java/cacheguard/drill/Drill.java src/main/java/shop/catalog/Roles.java \\
              src/example/java/shop/catalog/store/Store.java
            echo 'A later fix to the catalog.' | tee -a README.md CHANGELOG.md docs/{runbook,products,redis}.md
            echo '# A later catalog.setting.' >>src/main/resources/application.properties
            echo 'create table cache_later (id int primary key);' >db-migrations/V99__change_log_later.sql
            echo 'alter table product add later int;' >db-migrations/V98__product_later.sql
            git add --all && git commit --quiet --message Fix
            """;

    private String updateOutput;
    private String buildOutput;

    @BeforeAll
    void adoptAndUpdate() {
        run(".", COPY);
        run(PLACES, ADOPTERS_WORK);
        run(TEMPLATE, TEMPLATES_WORK);
        updateOutput = run(PLACES, "scripts/update ../template && git commit --quiet --message Update");
        buildOutput = run(PLACES, """
                mvn --batch-mode --no-transfer-progress -Dquick verify -Dit.forks=1 \\
                  -Dtest=ArchitectureTest,ConfigurationPageTest -Dit.test='%s'""".formatted(TESTS));
    }

    @Test
    void cacheguardDiffersFromTheTemplatesInTheNameAlone() {
        String differences = run(
                PLACES,
                "for tree in src/{main,test}/java/cacheguard; do diff -r $tree ../template/$tree || true; done");

        assertThat(differences.lines().filter(line -> !line.matches("diff .*|\\d+c\\d+|---")))
                .containsExactly(
                        "<     public static final String NAME = \"places\";",
                        ">     public static final String NAME = \"catalog\";");
    }

    @Test
    void theUpdateBringsWhatIsTheTemplatesUnderTheNewName() {
        assertThat(run(PLACES, "git show --format= --name-only").lines())
                .containsExactlyInAnyOrder(
                        ".adopted",
                        "db-migrations/V0.99__change_log_later.sql",
                        "docs/redis.md",
                        "src/main/java/cacheguard/Service.java",
                        "src/main/java/cacheguard/cache/GuardedCache.java",
                        "src/main/resources/application.properties",
                        "src/test/java/cacheguard/drill/Drill.java");
        assertThat(Path.of(PLACES, "src/main/resources/application.properties"))
                .content()
                .contains("Their own setting", "A later places.setting");
        assertThat(updateOutput).contains("A later fix to the places.");
        assertThat(run(PLACES, "scripts/update ../template")).isEqualTo("There is nothing new.");
    }

    @Test
    void aLaterMigrationOfTheCacheRunsAfterTheAdoptersOfTheSameNumber() {
        try (PostgresServer postgres = PostgresServer.started();
                RedisServer redis = RedisServer.started()) {
            Database database = postgres.createDatabase();
            try (ServiceProcess places = new ServiceProcess(database, redis.uri()).builtIn(PLACES)) {
                places.start().stop();
                // This leaves the database as the release before the update would have.
                database.sql()
                        .execute("drop table cache_later; delete from flyway_schema_history where version = '0.99'");
                places.start();
            }

            assertThat(database.sql().queryStrings("select version from flyway_schema_history order by installed_rank"))
                    .containsSubsequence("0.1", "1", "99", "0.99");
        }
    }

    @Test
    void theServiceWithoutTheShopPassesTheExamplesTestsAFaultScenarioAndADrill() {
        for (String test : List.of("com.acme.places.store.StoresIT", "PageIT", "InstanceFaultsIT", "DrillIT")) {
            assertThat(buildOutput).containsPattern("Tests run: [1-9].*Skipped: 0.*" + test);
        }
    }

    private static String run(String directory, String script) {
        return ChildProcess.run(
                List.of("bash", "-euo", "pipefail", "-c", "cd " + directory + "\n" + script),
                Map.of(
                        "GIT_CONFIG_GLOBAL", "/dev/null",
                        "GIT_AUTHOR_NAME", "Test",
                        "GIT_COMMITTER_NAME", "Test",
                        "EMAIL", "test@example.com"));
    }
}
