# shellcheck shell=bash
# Starts, pins and stops the measured servers. A name that begins with "ours" is an instance of the service, and one
# that begins with "earlier" is an instance of the release that --earlier names.

JAVA_BIN=${JAVA_HOME:+$JAVA_HOME/bin/}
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

# Usage: start SERVER [CORES]. Does nothing if it is running.
start() {
  local name=$1 affinity=${2:-$SERVER_CORE} program probe began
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
  case $name in
    ours* | earlier*) probe=http://127.0.0.1:${QUARKUS_MANAGEMENT_PORT:?}/q/health/ready ;;&
    ours*) program=("${OUR_FLAGS[@]}" -jar target/quarkus-app/quarkus-run.jar) ;;&
    earlier*) program=(-Dcatalog.redis.prefix=earlier -jar "$EARLIER_JAR") ;;&
    *-small-l1) program=(-Dcatalog.caches.products.l1-size=100K "${program[@]}") ;;
    caffeine | panache*) program=(-jar "$PEERS/quarkus/target/defaults/quarkus-run.jar") ;;
    caffeine-tuned | limit) program=("${SERVER_SETTINGS[@]}" -jar "$PEERS/quarkus/target/tuned/quarkus-run.jar") ;;
    redis-cache) program=(-jar "$PEERS/quarkus/target/redis/quarkus-run.jar") ;;
    jetcache) program=(-jar "$PEERS/spring/target/jetcache.jar") ;;
  esac
  say "Starting $name"
  began=$(milliseconds)
  launch "$name" TERM env QUARKUS_HTTP_HOST=127.0.0.1 QUARKUS_MANAGEMENT_HOST=127.0.0.1 \
    QUARKUS_DATASOURCE_JDBC_URL="jdbc:postgresql://127.0.0.1:$PGPORT/$(database_of "$name")" QUARKUS_DATASOURCE_USERNAME="$name" \
    QUARKUS_DATASOURCE_JDBC_MAX_SIZE="$POOL_SIZE" taskset --cpu-list "$affinity" \
    "${JAVA_BIN}java" -Xms$HEAP -Xmx$HEAP -XX:+ExitOnOutOfMemoryError "${ALL_FLAGS[@]}" "${program[@]}"
  PID[$name]=$!
  await "$name" http --fail "$probe"
  READY_MS[$name]=$(($(milliseconds) - began))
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

# Usage: live_heap_mb SERVER. Collects the garbage first.
live_heap_mb() {
  "${JAVA_BIN}jcmd" "${PID[$1]}" GC.class_histogram | awk '$1 == "Total" { print int($3 / 1048576); found = 1 } END { exit !found }'
}
