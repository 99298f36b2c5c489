package cacheguard.cache.coherence;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.support.Database;
import cacheguard.support.Migrations;
import cacheguard.support.Ports;
import cacheguard.support.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which tables can be tracked, and which of their changes reach the log. */
class TrackingTest extends OnAChangeLog {

    @Test
    void aRowThatIsUpdatedToWhatItWasIsNoChange() {
        sql.execute("alter table item add gone int, add extra json default '{}'; alter table item drop gone");
        after("insert into item select generate_series(1, 20000)");

        assertThat(after("update item set note = note, extra = '{}'")).isEmpty();
        assertThat(after("update item set note = case when id in (7, 19999) then 'x' end"))
                .containsExactlyInAnyOrder("7", "19999");
        assertThat(after("update item set extra = '[]' where id <= 10000")).hasSize(10_000);
        assertThat(after("update item set extra = '1' where id <= 10001")).containsExactly("items");
    }

    @Test
    void aRowWithoutAKeyIsNoChangeUntilItGetsOne() {
        after(
                "create table post (id int, shown boolean); select cache_track('post', 'posts', 'case when shown then id end')");

        assertThat(after("insert into post select generate_series(1, 20000), false"))
                .isEmpty();
        assertThat(after("update post set id = -id")).isEmpty();
        assertThat(after("update post set shown = id = -1")).containsExactly("+-1");
        assertThat(after("update post set shown = false")).containsExactly("-1");
        assertThat(after("delete from post")).isEmpty();
    }

    @Test
    void statementsAimedAtAPartitionAreSeen() {
        after("""
                create table part (id int, note text) partition by range (id);
                select cache_track('part', 'parts', 'id');
                create table later partition of part default""");

        assertThat(after("insert into later values (1); insert into part values (2)"))
                .containsExactlyInAnyOrder("+1", "+2");
        assertThat(after("update later set note = case id when 1 then 'x' end")).containsExactly("1");
        assertThat(after("delete from later where id = 2")).containsExactly("2");
        assertThat(after("insert into later select generate_series(3, 10003)")).contains("+parts");
        assertThat(after("truncate later")).containsExactly("+everything");
        assertThat(after("alter table part detach partition later")).containsExactly("+everything");
    }

    @Test
    void changesThatASubscriptionAppliesAreSeen() {
        Database origin = postgres.createDatabase();
        Sql publisher = origin.sql();
        publisher.execute("create table item (id int primary key, note text); create publication items for table item");
        publisher.execute("select pg_create_logical_replication_slot('items', 'pgoutput')");
        sql.execute("""
                create subscription items connection 'host=%s port=%d dbname=%s user=%s password=%s'
                publication items with (create_slot = false, copy_data = false)""".formatted(Ports.HOST, origin.port(), origin.name(), origin.user(), origin.password()));

        publisher.execute("insert into item values (1)");
        eventually("the insert").until(reader::sync, List.of("+1")::equals);
        publisher.execute("update item set note = 'x'");
        eventually("the update").until(reader::sync, List.of("1")::equals);
    }

    @Test
    void inheritanceIsRefused() {
        assertThatThrownBy(() ->
                        sql.execute("create table kid () inherits (item); select cache_track('kid', 'kids', 'id')"))
                .hasMessageContaining("Partition it instead");
    }

    @Test
    void anUntrackedTableLogsNothingMoreForThatDomain() {
        after("select cache_track('item', 'notes', 'note')");

        assertThat(after("select cache_untrack('item', 'items')")).containsExactly("+everything");

        assertThat(after("insert into item values (1, 'kept')")).containsExactly("+kept");
        assertThat(sql.queryString("select cache_keys_query('items')")).isNull();
        assertThatThrownBy(() -> sql.execute("select cache_untrack('item', 'items')"))
                .hasMessageContaining("cache_source lists what is");
    }

    @Test
    void aSubqueryIsRefused() {
        for (String key : List.of("(select max(id) from item)", "case when id in (select id from item) then id end")) {
            assertThatThrownBy(() -> sql.execute("select cache_track('item', 'others', ?)", key))
                    .hasMessageContainingAll("has a subquery", "Use only the row's own columns");
        }
    }

    @Test
    void aMisspeltColumnIsRefused() {
        assertThatThrownBy(() -> sql.execute("select cache_track('item', 'notes', 'nots')"))
                .hasMessageContainingAll("\"nots\" does not exist", "from the columns id, note");
    }

    @Test
    void aNewDatabaseGetsTheSameChecksAndTheCureWorks(@TempDir Path own) throws IOException {
        Database fresh = postgres.createDatabase();
        Files.writeString(
                own.resolve("V1000__own.sql"), "create table own (id int); select cache_track('own', 'own', 'di')");
        assertThatThrownBy(() -> Migrations.apply(fresh, own))
                .hasMessageContainingAll("\"di\" does not exist", "cache_untrack in a new migration");

        Files.writeString(
                own.resolve("V1001__cure.sql"),
                "select cache_untrack('own', 'own'); select cache_track('own', 'own', 'id')");
        Migrations.apply(fresh, own);

        assertThat(fresh.sql().execute("insert into own values (1)")).isOne();
    }

    @Test
    void aNewDatabaseAndAnUpgradedOneEndTheSame(@TempDir Path own) throws IOException {
        Database upgraded = postgres.createDatabase();
        Migrations.apply(upgraded);
        Files.writeString(own.resolve("V1000__own.sql"), """
                create table own (id int, code text) partition by range (id);
                select cache_track('own', 'own', 'id');
                select cache_untrack('own', 'own');
                select cache_track('own', 'own', 'code')""");
        Database fresh = postgres.createDatabase();

        Migrations.apply(upgraded, own);
        Migrations.apply(fresh, own);

        String definitions = """
                select pg_get_triggerdef(oid) || tgenabled::text from pg_trigger where not tgisinternal
                union all select pg_get_functiondef(oid) from pg_proc where proname like 'cache%' order by 1""";
        assertThat(fresh.sql().queryStrings(definitions))
                .isEqualTo(upgraded.sql().queryStrings(definitions));
    }
}
