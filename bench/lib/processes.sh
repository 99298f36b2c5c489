# shellcheck shell=bash
# Starts, pins and stops the measured servers. A name that begins with "ours" is an instance of the service, and one
# that begins with "earlier" is an instance of the release that --earlier names.

HEAP=256m
declare -A PID=() PORT=() READY_MS=() WARMED=()
# Below the range from which Linux numbers outgoing connections.
LAST_PORT=$((20000 + RANDOM % 10000))

# Usage: free_port VARIABLE
free_port() {
  while listening $((++LAST_PORT)); do :; done
  export "$1=$LAST_PORT"
}

choose_cores() {
  local range cores
  ALL_CORES=$(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status)
  for range in ${ALL_CORES//,/ }; do
    seq "${range%-*}" "${range#*-}"
  done | mapfile -t cores
  ((${#cores[@]} > 1)) || fail "the benchmark needs two cores."
  SERVER_CORE=${cores[0]} LOAD_CORE=${cores[1]}
}

base64url() {
  openssl base64 -A | tr '+/' '-_' | tr -d =
}

# Makes an admin token, and a JWT that may read every profile.
make_credentials() {
  local key=$DATA/jwt.pem claims
  CATALOG_ADMIN_TOKEN=$(secret admin-token)
  [[ -s $key ]] || (umask 077 && openssl genrsa -out "$key" 2048 2>/dev/null)
  MP_JWT_VERIFY_PUBLICKEY=$(openssl rsa -in "$key" -pubout -outform DER 2>/dev/null | openssl base64 -A)
  export CATALOG_ADMIN_TOKEN MP_JWT_VERIFY_PUBLICKEY MP_JWT_VERIFY_ISSUER=bench MP_JWT_VERIFY_AUDIENCES=bench
  claims=$(jq -jnc '(now | floor) as $now | {iss: "bench", aud: "bench", sub: "bench", groups: ["user-admin"], iat: $now, exp: ($now + 86400)}')
  JWT=$(printf '{"alg":"RS256"}' | base64url).$(printf %s "$claims" | base64url)
  JWT+=.$(printf %s "$JWT" | openssl dgst -sha256 -sign "$key" | base64url)
}

open_redis() {
  [[ -v PID[redis] ]] && return
  [[ -v REDIS_OPENED ]] || free_port REDIS_PORT
  REDIS_OPENED=true
  start_redis "${REDIS_PORT:?}" --save ''
  PID[redis]=$!
}

# Sets the ports by which the measured servers reach PostgreSQL and Redis. With --distance they are the relay's.
open_network() {
  FAR_PGPORT=$PGPORT FAR_REDIS_PORT=$REDIS_PORT
  ((DISTANCE > 0)) || return 0
  free_port FAR_PGPORT
  free_port FAR_REDIS_PORT
  launch relay TERM taskset --cpu-list "$LOAD_CORE" "${JAVA_BIN}java" bench/relay/src/main/java/Relay.java \
    "$DISTANCE" "$FAR_PGPORT" "$PGPORT" "$FAR_REDIS_PORT" "$REDIS_PORT"
  await relay listening "$FAR_REDIS_PORT"
}

milliseconds() {
  echo $((${EPOCHREALTIME/./} / 1000))
}

http() {
  curl --silent --show-error --globoff --noproxy '*' "$@"
}

# Usage: api SERVER
api() {
  echo "http://127.0.0.1:${PORT[$1]}$(base_path "$1")"
}

base_path() {
  is_engine "$1" || echo /api/v1
}

# Usage: as_admin SERVER PATH [CURL_OPTION...]
as_admin() {
  http --fail --header "Authorization: Bearer $CATALOG_ADMIN_TOKEN" "$(api "$1")$2" "${@:3}"
}

# Usage: start SERVER. Does nothing if it is running. It starts on all cores, sized for one, and is then pinned to that
# one, unless its name ends in "-unpinned".
start() {
  local name=$1 runtime program probe began
  [[ -v PID[$name] ]] && return
  add_role "$name"
  if is_engine "$name"; then
    start_engine "$name"
    return
  fi
  free_port QUARKUS_HTTP_PORT
  free_port QUARKUS_MANAGEMENT_PORT
  PORT[$name]=${QUARKUS_HTTP_PORT:?}
  probe=$(api "$name")/products/1
  # Java picks this collector by itself on one core, and in a container of the shipped size.
  runtime=("${JAVA_BIN}java" -XX:+UseSerialGC "${ALL_FLAGS[@]}")
  case $name in
    ours* | earlier*) probe=http://127.0.0.1:${QUARKUS_MANAGEMENT_PORT:?}/q/health/ready ;;&
    ours*) program=("${OUR_FLAGS[@]}" -jar "$JAR") ;;&
    ours-unpinned) program=("$(archive_option "${JAR%/*}")" "${program[@]}") ;;
    earlier*) program=(-Dcatalog.redis.prefix=earlier -jar "$EARLIER_JAR") ;;&
    ours-native*) runtime=("$NATIVE") program=() ;;
    *-small-l1) program=(-Dcatalog.caches.products.l1-size=100K "${program[@]}") ;;
    caffeine | panache*) program=(-jar "$PEERS/quarkus/target/defaults/quarkus-run.jar") ;;
    caffeine-tuned | limit*) program=("${SERVER_SETTINGS[@]}" -jar "$PEERS/quarkus/target/tuned/quarkus-run.jar") ;;&
    limit*) program=("-Dlimit=$name" "${program[@]}") ;;
    redis-cache) program=(-jar "$PEERS/quarkus/target/redis/quarkus-run.jar") ;;
    jetcache) program=(-jar "$PEERS/spring/target/jetcache.jar") ;;
  esac
  [[ $name == *-unpinned ]] || runtime+=(-XX:ActiveProcessorCount=1)
  say "Starting $name"
  began=$(milliseconds)
  launch "$name" TERM env QUARKUS_HTTP_HOST=127.0.0.1 QUARKUS_MANAGEMENT_HOST=127.0.0.1 \
    QUARKUS_DATASOURCE_JDBC_URL="jdbc:postgresql://127.0.0.1:$FAR_PGPORT/$(database_of "$name")" QUARKUS_DATASOURCE_USERNAME="$name" \
    QUARKUS_DATASOURCE_JDBC_MAX_SIZE="$POOL_SIZE" QUARKUS_REDIS_HOSTS="redis://127.0.0.1:$FAR_REDIS_PORT" \
    "${runtime[@]}" -Xms$HEAP -Xmx$HEAP -XX:+ExitOnOutOfMemoryError "${program[@]}"
  PID[$name]=$!
  await "$name" http --fail "$probe"
  READY_MS[$name]=$(($(milliseconds) - began))
  [[ $name == *-unpinned ]] || pin "${PID[$name]}"
}

# Usage: pin PROCESS. A thread may end or begin meanwhile, so it repeats until none is left out.
pin() {
  while [[ $(sed -n 's/^Cpus_allowed_list:\s*//p' "/proc/$1"/task/*/status 2>/dev/null | sort -u) != "$SERVER_CORE" ]]; do
    [[ -d /proc/$1 ]] || fail "a server has stopped. The logs are in $DATA"
    taskset --all-tasks --pid --cpu-list "$SERVER_CORE" "$1" >/dev/null 2>&1 || true
  done
}

# Usage: stop SERVER... Passes over those that are not running.
stop() {
  local name i
  for name in "$@"; do
    [[ -v PID[$name] ]] || continue
    kill "${PID[$name]}"
    wait "${PID[$name]}" || true
    for i in "${!STARTED[@]}"; do
      [[ ${STARTED[i]#* } != "${PID[$name]}" ]] || unset 'STARTED[i]'
    done
    STARTED=("${STARTED[@]}")
    unset "PID[$name]" "WARMED[$name]"
  done
}

# Usage: cpu_ms TASK... Adds up the CPU time of processes or threads, named by their paths under /proc.
cpu_ms() {
  local task stat fields ticks=0
  for task in "$@"; do
    read -r stat <"/proc/$task/stat" || fail "a server has stopped. The logs are in $DATA"
    read -ra fields <<<"${stat##*) }"
    ((ticks += fields[11] + fields[12], 1))
  done
  echo $((ticks * 10))
}

# Usage: compiler_threads SERVER. Prints their paths under /proc.
compiler_threads() {
  grep -ls '^C[12] Compiler' "/proc/${PID[$1]}"/task/*/comm | cut -d/ -f3-5 || true
}

# Usage: pin_threads CORE THREAD...
pin_threads() {
  local thread
  for thread in "${@:2}"; do
    taskset --pid --cpu-list "$1" "${thread##*/}" >/dev/null
  done
}

# Waits, for 5 s at most, until no server is still compiling or finishing earlier work.
settle() {
  local before after tries=25
  after=$(cpu_ms "${PID[@]}")
  while ((tries--)); do
    before=$after
    sleep 0.2
    after=$(cpu_ms "${PID[@]}")
    ((after - before > 40)) || break
  done
}

# Usage: resident_mb SERVER
resident_mb() {
  awk '$1 == "VmRSS:" { print int($2 / 1024) }' "/proc/${PID[$1]}/status"
}

# Usage: live_heap_mb SERVER. Collects the garbage first.
live_heap_mb() {
  "${JAVA_BIN}jcmd" "${PID[$1]}" GC.class_histogram | awk '$1 == "Total" { print int($3 / 1048576); found = 1 } END { exit !found }'
}
