# shellcheck shell=bash
# Builds the service and the peers.

PEERS=bench/peers
OUR_PROPERTIES=src/main/resources/application.properties
POOL_SIZE=$(sed -n 's/^quarkus\.datasource\.jdbc\.max-size=//p' $OUR_PROPERTIES)
# What the service changes in Quarkus's HTTP server, for the peers that are measured with the same.
sed -nE 's/^quarkus\.(http|management|micrometer|netty|shutdown|thread-pool|vertx)\./-D&/p' $OUR_PROPERTIES | mapfile -t SERVER_SETTINGS
# The service comes to this by itself on one core.
SERVER_SETTINGS+=(-Dquarkus.vertx.event-loops-pool-size=1)

maven() {
  mvn --batch-mode --quiet -Dmaven.test.skip package "$@" >&2
}

build_service() {
  $BUILD || return 0
  say "Building the service"
  maven -Dquick
}

# Sets EARLIER_JAR. A revision is built once, outside the working tree.
build_earlier() {
  local commit home
  takes_part earlier || return 0
  EARLIER_JAR=$EARLIER
  [[ ! -f $EARLIER ]] || return 0
  commit=$(git rev-parse --quiet --verify "$EARLIER^{commit}") || fail "--earlier takes a git revision or a jar, and '$EARLIER' is neither."
  home=$DATA/releases/$commit EARLIER_JAR=$home/target/quarkus-app/quarkus-run.jar
  [[ ! -e $home/built ]] || return 0
  say "Building $EARLIER"
  mkdir -p "$home"
  git archive "$commit" | tar --extract --directory "$home"
  (cd "$home" && maven -Dquick)
  touch "$home/built"
}

build_peers() {
  local quarkus
  quarkus=(--file "$PEERS/quarkus" "-Dquarkus.version=$(sed -n 's|.*<quarkus.version>\(.*\)<.*|\1|p' pom.xml)")
  build_peer 'caffeine panache panache-cached' quarkus/target/defaults "${quarkus[@]}" -Dquarkus.package.output-directory=defaults \
    -Dquarkus.cache.type=caffeine
  build_peer 'caffeine-tuned limit limit-constant' quarkus/target/tuned "${quarkus[@]}" -Dquarkus.package.output-directory=tuned \
    -Dquarkus.cache.type=caffeine "${SERVER_SETTINGS[@]}"
  build_peer redis-cache quarkus/target/redis "${quarkus[@]}" -Dquarkus.package.output-directory=redis \
    -Dquarkus.cache.type=redis
  build_peer jetcache spring/target/jetcache --file "$PEERS/spring"
}

# Usage: build_peer SERVERS OUTPUT MAVEN_ARGUMENT... Builds only what is needed and has changed.
build_peer() {
  local servers=$1 stamp=$PEERS/$2.stamp server inputs
  shift 2
  inputs="$* $(cat $PEERS/*/pom.xml | cksum) $(find $PEERS/*/src -type f -exec cksum {} + | sort | cksum)"
  for server in $servers; do
    chosen "$server" "$SERVERS" || continue
    if [[ ! -e $stamp ]] || { $BUILD && [[ $(<"$stamp") != "$inputs" ]]; }; then
      say "Building $servers"
      maven "$@"
      echo "$inputs" >"$stamp"
    fi
  done
}
