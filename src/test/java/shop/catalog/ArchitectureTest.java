package shop.catalog;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleNameEndingWith;
import static com.tngtech.archunit.lang.conditions.ArchConditions.have;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.CoherentWrite;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.tested.TestedService;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** The layers. No rule lists the domains, so a new one is covered from its first class. */
class ArchitectureTest {

    private static final String BASE = ArchitectureTest.class.getPackageName();
    private static final JavaClasses SERVICE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("cacheguard", BASE);

    /** Stock stays out of the change log, and the operators' calls wait by themselves where they need to. */
    private static final ArchRule WRITES_WAIT = methods()
            .that(describe("write", ArchitectureTest::writes))
            .and()
            .areDeclaredInClassesThat()
            .resideOutsideOfPackages(BASE + ".stock..", "cacheguard.ops..")
            .should(have(describe("@CoherentWrite, or a call of a method that has it", ArchitectureTest::waits)));

    /** It has no path, so nothing serves it. */
    private interface Forgetful {
        @PUT
        @CoherentWrite
        void waits();

        @DELETE
        void forgets();
    }

    @Test
    void resourcesNeverTouchRepositories() {
        noClasses()
                .that()
                .areAnnotatedWith(Path.class)
                .should()
                .dependOnClassesThat(simpleNameEndingWith("Repository")
                        .or(assignableTo(PanacheRepositoryBase.class))
                        .or(assignableTo(EntityManager.class))
                        .or(assignableTo(DataSource.class)))
                .check(SERVICE);
    }

    /** This includes its tests, which get their domains from a {@link TestedService}. */
    @Test
    void whatAnAdopterKeepsKnowsNothingOfTheShop() {
        noClasses()
                .that()
                .resideInAPackage("cacheguard..")
                .should()
                .dependOnClassesThat(resideInAPackage(BASE + ".."))
                .check(new ClassFileImporter().importPackages("cacheguard"));
    }

    @Test
    void theCacheKnowsNoHttp() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "cacheguard.cache..", "cacheguard.database..", "cacheguard.redis..", "cacheguard.async..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                        "cacheguard.http..",
                        "cacheguard.ops..",
                        "jakarta.ws.rs..",
                        "org.jboss.resteasy..",
                        "io.vertx..web..",
                        "io.vertx..http..",
                        "io.quarkus.vertx.http.."))
                .check(SERVICE);
    }

    @Test
    void operatorsReachTheCacheThroughOneType() {
        noClasses()
                .that()
                .resideInAPackage("cacheguard.ops..")
                .should()
                .dependOnClassesThat(resideInAPackage("cacheguard.cache..")
                        .and(describe(
                                "are beans other than CacheAdmin",
                                type -> type.isAnnotatedWith(Singleton.class)
                                        && !type.isEquivalentTo(CacheAdmin.class)))
                        .or(resideInAnyPackage(
                                "cacheguard.cache.strategy..",
                                "cacheguard.cache.breakdown..",
                                "cacheguard.cache.avalanche..")))
                .check(SERVICE);
    }

    @Test
    void noEntityIsAnApiBody() {
        noMethods()
                .that()
                .areMetaAnnotatedWith(HttpMethod.class)
                .should(have(describe("an entity in their signature", ArchitectureTest::namesAnEntity)))
                .check(SERVICE);
    }

    @Test
    void everyWriteWaitsUntilItIsVisibleEverywhere() {
        WRITES_WAIT.check(SERVICE);
    }

    @Test
    void aWriteWithoutTheAnnotationIsCaught() {
        assertThat(WRITES_WAIT
                        .evaluate(new ClassFileImporter().importClasses(Forgetful.class))
                        .getFailureReport()
                        .getDetails())
                .singleElement()
                .asString()
                .contains("forgets()", "@CoherentWrite");
    }

    private static boolean namesAnEntity(JavaMethod method) {
        return method.getAllInvolvedRawTypes().stream().anyMatch(type -> type.isAnnotatedWith(Entity.class));
    }

    private static boolean waits(JavaMethod method) {
        Stream<JavaMethod> called =
                method.getMethodCallsFromSelf().stream().flatMap(call -> call.getTarget().resolveMember().stream());
        return Stream.concat(Stream.of(method), called)
                .anyMatch(each -> each.isAnnotatedWith(CoherentWrite.class)
                        || each.getOwner().isAnnotatedWith(CoherentWrite.class));
    }

    private static boolean writes(JavaMethod method) {
        return Stream.of(POST.class, PUT.class, PATCH.class, DELETE.class).anyMatch(method::isAnnotatedWith);
    }
}
