# Two targets: `jvm` (the default) and `native`. Both run as a non-root user, and write only to /tmp.
# The product index is built there at each start: see docs/deployment.md for its space.

FROM maven:3.9-eclipse-temurin-17 AS sources
WORKDIR /build
COPY . .

FROM sources AS jar
RUN --mount=type=cache,target=/root/.m2,sharing=locked \
    mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip package -Dquarkus.package.jar.aot.enabled=true

FROM sources AS native-sources
RUN --mount=type=cache,target=/root/.m2,sharing=locked \
    mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip package \
      -Dquarkus.native.enabled -Dquarkus.native.sources-only

FROM quay.io/quarkus/ubi9-quarkus-mandrel-builder-image:jdk-25 AS binary
COPY --from=native-sources --chown=quarkus:quarkus /build/target/native-sources /build
WORKDIR /build
# The default on x86-64 needs AVX2. For older CPUs: --build-arg MARCH=compatibility
ARG MARCH
RUN native-image $(cat native-image.args) ${MARCH:+-march=$MARCH} && mv ./*-runner catalog

FROM quay.io/quarkus/ubi9-quarkus-micro-image:2.0 AS native
WORKDIR /app
COPY --from=binary /build/catalog .
USER 10001:10001
EXPOSE 8080 9000
ENTRYPOINT ["./catalog", "-XX:MaximumHeapSizePercent=50", "-XX:+ExitOnOutOfMemoryError"]

FROM eclipse-temurin:17-jre AS jvm
WORKDIR /app
# The libraries change rarely, so they get a layer of their own.
COPY --from=jar /build/target/quarkus-app/lib lib
COPY --from=jar /build/target/quarkus-app/app app
COPY --from=jar /build/target/quarkus-app/quarkus quarkus
COPY --from=jar /build/target/quarkus-app/quarkus-run.jar .
# Archives the classes that a start loads before it needs its servers. Only a jar built with aot.enabled stops there.
RUN java -XX:ArchiveClassesAtExit=classes.jsa -Dquarkus.appcds.generate=true -jar quarkus-run.jar
USER 10001:10001
EXPOSE 8080 9000
ENTRYPOINT ["java", "-XX:SharedArchiveFile=classes.jsa", "-XX:MaxRAMPercentage=50", "-XX:+ExitOnOutOfMemoryError", "-jar", "quarkus-run.jar"]
