# shellcheck shell=bash
# Sourced after programs.sh. Starts servers on loopback with their data and logs under $DATA, and stops them on exit.

JAVA_BIN=${JAVA_HOME:+$JAVA_HOME/bin/}
JAR=$ROOT/target/quarkus-app/quarkus-run.jar
STARTED=()
trap stop_servers EXIT
trap 'exit 130' INT
trap 'exit 143' HUP TERM

listening() {
  (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null
}

# Usage: claim_port VARIABLE DEFAULT. Exports the variable, and fails if its port is taken.
claim_port() {
  local port=${!1:-$2}
  if ! [[ $port =~ ^[1-9][0-9]{0,4}$ ]] || ((port > 65535)); then
    fail "$1 is '$port', which is not a port number."
  fi
  if listening "$port"; then
    fail "port $port is taken. Stop what uses it, or set $1 to a free port."
  fi
  export "$1=$port"
}

# Prints the secret of that name, which is made on first use.
secret() {
  [[ -s $DATA/$1 ]] || (umask 077 && od -An -N24 -tx1 /dev/urandom | tr -d ' \n' >"$DATA/$1")
  cat "$DATA/$1"
}

# Usage: launch NAME STOP_SIGNAL COMMAND... Leaves the process id in $!.
launch() {
  local name=$1 signal=$2
  shift 2
  # Here, or a probe could find the last run's log before the new process has emptied it.
  : >"$DATA/$name.log"
  # A process group of its own keeps Ctrl-C from it, so that the servers stop in order.
  set -m
  "$@" </dev/null >"$DATA/$name.log" 2>&1 &
  set +m
  STARTED+=("$signal $!")
}

# Usage: await NAME PROBE... Waits for the server launched last, and shows its log if it ends first.
await() {
  local name=$1 deadline=$((SECONDS + 600))
  shift
  until "$@" >/dev/null 2>&1; do
    if ! kill -0 $! 2>/dev/null || ((SECONDS > deadline)); then
      tail -n 20 "$DATA/$name.log" >&2
      fail "$name did not start. Its log is $DATA/$name.log"
    fi
    sleep 0.1
  done
}

stop_servers() {
  local i signal pid
  trap '' HUP INT TERM
  for ((i = ${#STARTED[@]} - 1; i >= 0; i--)); do
    read -r signal pid <<<"${STARTED[i]}"
    kill "-$signal" "$pid" 2>/dev/null || true
    wait "$pid" 2>/dev/null || true
  done
}

# Usage: start_postgres PORT [OPTION...]. Exports the service's settings for it.
start_postgres() {
  local port=$1 home=$DATA/postgres
  shift
  export QUARKUS_DATASOURCE_JDBC_URL=jdbc:postgresql://127.0.0.1:$port/postgres QUARKUS_DATASOURCE_USERNAME=catalog
  mkdir -p "$home"
  QUARKUS_DATASOURCE_PASSWORD=$(secret postgres/password)
  export QUARKUS_DATASOURCE_PASSWORD
  [[ -d $home/data ]] || "$ROOT/scripts/lib/unprivileged" "$home" initdb --pgdata=data --username=catalog \
    --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --locale=C >/dev/null
  launch postgres INT "$ROOT/scripts/lib/unprivileged" "$home" \
    postgres -D data -h 127.0.0.1 -p "$port" --unix_socket_directories= "$@"
  await postgres grep 'ready to accept connections' "$DATA/postgres.log"
}

# Usage: start_redis PORT [OPTION...]. Exports the service's settings for it.
start_redis() {
  local port=$1 home=$DATA/redis
  shift
  mkdir -p "$home"
  QUARKUS_REDIS_PASSWORD=$(secret redis/password)
  export QUARKUS_REDIS_HOSTS=redis://127.0.0.1:$port QUARKUS_REDIS_PASSWORD
  (umask 077 && echo "requirepass $QUARKUS_REDIS_PASSWORD" >"$home/redis.conf")
  launch redis TERM redis-server "$home/redis.conf" --bind 127.0.0.1 --port "$port" --dir "$home" "$@"
  await redis listening "$port"
}

# Usage: archive_option FOLDER. The first run of the build in that folder archives its classes when it stops, and later
# ones start from that. A JVM needs an archive of its own classes for it, which a few lack.
archive_option() {
  if [[ ! -s $1/classes.jsa ]] && "${JAVA_BIN}java" -Xshare:on -version 2>/dev/null; then
    echo "-XX:ArchiveClassesAtExit=$1/classes.jsa"
  else
    echo "-XX:SharedArchiveFile=$1/classes.jsa"
  fi
}

# Usage: start_service [JVM_OPTION...]. Its ports are $QUARKUS_HTTP_PORT and $QUARKUS_MANAGEMENT_PORT.
start_service() {
  export QUARKUS_HTTP_HOST=127.0.0.1 QUARKUS_MANAGEMENT_HOST=127.0.0.1
  # A copy, so that a later build does not replace the jar under it.
  if [[ $JAR -nt $DATA/app/quarkus-run.jar ]]; then
    rm -rf "$DATA/app"
    cp -R "${JAR%/*}" "$DATA/app"
    rm -f "$DATA/app/classes.jsa"
  fi
  launch service TERM "${JAVA_BIN}java" "$(archive_option "$DATA/app")" "$@" -jar "$DATA/app/quarkus-run.jar"
  await service is_ready
}

is_ready() {
  curl --fail --noproxy '*' "http://127.0.0.1:${QUARKUS_MANAGEMENT_PORT:?}/q/health/ready"
}
