# shellcheck shell=bash
# PostgreSQL and its data. A loaded database is kept as a template, and each run works on a fresh copy.

# The product whose stock is read and reserved.
HOT_STOCK=3
PANACHE_SCHEMA=bench/peers/quarkus/lists.sql
declare -A TEMPLATE=()

psql_script() {
  psql --no-psqlrc --quiet --tuples-only --no-align --set ON_ERROR_STOP=1 "$@"
}

sql() {
  psql_script --command "$1"
}

open_database() {
  free_port PGPORT
  start_postgres "${PGPORT:?}" -c shared_preload_libraries=pg_stat_statements -c pg_stat_statements.track_utility=off \
    -c shared_buffers=1GB -c max_wal_size=8GB -c checkpoint_timeout=30min -c max_connections=300
  export PGHOST=127.0.0.1 PGUSER=$QUARKUS_DATASOURCE_USERNAME PGPASSWORD=$QUARKUS_DATASOURCE_PASSWORD
  export PGDATABASE=postgres PGOPTIONS='-c client_min_messages=warning'
  sql 'create extension if not exists pg_stat_statements'
}

# Usage: database_of SERVER. Those that need another schema than the service's have a database of their own.
database_of() {
  case $1 in
    earlier*) echo "${PGDATABASE}_earlier" ;;
    panache-cached) echo "${PGDATABASE}_panache" ;;
    *) echo "$PGDATABASE" ;;
  esac
}

# Usage: new_database NAME [CLAUSES]
new_database() {
  PGDATABASE=postgres sql "drop database if exists $1"
  PGDATABASE=postgres sql "create database $1 ${2:-}"
}

load_data() {
  ! $KEEP_DATA || export QUARKUS_FLYWAY_VALIDATE_ON_MIGRATE=false
  keep_template ours load_release db-migrations/*
  ! takes_part earlier || keep_template earlier load_release "$(dirname "$EARLIER_JAR")"/app/*
  [[ $MODE != storefront ]] || ! takes_part panache-cached || keep_template panache-cached load_panache "$PANACHE_SCHEMA"
}

# Usage: keep_template SERVER LOADER FILE... Loads anew if the data or these files have changed, and drops the old
# template once the new one is complete.
keep_template() {
  local server=$1 loader=$2 prefix=${1%-*}_${PRODUCTS}_ recipe kept
  local -x PGDATABASE=postgres
  recipe=$(cat "${@:3}" bench/data/{products,profiles}.sql | cksum)
  kept=$(sql "select datname from pg_database where starts_with(datname, '$prefix')")
  TEMPLATE[$server]=$prefix${recipe% *}
  if [[ $kept ]] && $KEEP_DATA; then
    TEMPLATE[$server]=$kept
  elif [[ $kept != "${TEMPLATE[$server]}" ]]; then
    say "Loading $PRODUCTS products for $server, for this run and later ones"
    PGDATABASE=loading "$loader" "$server"
    [[ -z $kept ]] || sql "drop database $kept"
    sql "alter database $(PGDATABASE=loading database_of "$server") rename to ${TEMPLATE[$server]}"
  fi
}

load_release() {
  local database
  database=$(database_of "$1")
  new_database "$database"
  start "$1-migrating-unpinned"
  stop "$1-migrating-unpinned" redis
  open_redis
  psql_script --dbname "$database" --set count="$PRODUCTS" --file bench/data/products.sql --file bench/data/profiles.sql \
    --command "update stock set on_hand = 1000000000 where product_id = $HOT_STOCK"
}

load_panache() {
  new_database "$(database_of "$1")" "template ${TEMPLATE[ours]} strategy file_copy"
  psql_script --dbname "$(database_of "$1")" --file "$PANACHE_SCHEMA"
}

copy_data() {
  local server
  say "Copying the loaded data"
  PGDATABASE=bench
  for server in "${!TEMPLATE[@]}"; do
    new_database "$(database_of "$server")" "template ${TEMPLATE[$server]} strategy file_copy"
  done
}

# Each server logs in under its own name, so that its queries can be told from the others'.
add_role() {
  psql_script --dbname postgres --set name="$1" <<SQL
select format('create role %I login superuser password %L', :'name', '$PGPASSWORD')
where not exists (select from pg_roles where rolname = :'name') \gexec
SQL
}

# Usage: queries_of SERVER. Counts its statements so far, apart from BEGIN, COMMIT and SET.
queries_of() {
  PGDATABASE=postgres sql "select coalesce(sum(calls), 0) from pg_stat_statements(false) where userid = '\"$1\"'::regrole"
}
