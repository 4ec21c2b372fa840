# shellcheck shell=bash
need_hosts
need_flux
need_debian python3-pymysql python3-pymongo

# need_server PROGRAM PACKAGE VERSION... exports PROGRAM_MAJOR_MINOR for each version, as in MYSQLD_8_4.
need_server() {
    # shellcheck disable=SC2154 # packaging/deps.sh sets tools
    local program=$1 package=$2 version variable tools=$tools
    # PostgreSQL refuses to run as root, and no other user can reach root's home.
    if [[ $program == postgres ]] && ((EUID == 0)); then tools=/var/cache/claimpin/tools; fi
    for version in "${@:3}"; do
        variable=${program^^}_$(cut -d. -f1,2 <<<"$version")
        need_conda "${variable//[-.]/_}" "$program" "$package=$version" "[ =v]${version//./\\.}([^0-9]|$)" --version
    done
}

servers=(
    'postgres postgresql 16.10 17.6 18.1'
    'mysqld mysql-server 8.0.33 8.4.2 9.6.0'
    'mongod mongodb 6.0.16 7.0.34 8.0.23'
    'redis-server redis-server 7.2.11 7.4.7 8.6.2'
    'valkey-server valkey-server 9.0.3'
)
# The first pass installs in parallel, and the second exports the paths.
installs=()
# shellcheck disable=SC2086 # each entry is several words
for server in "${servers[@]}"; do
    need_server $server &
    installs+=($!)
done
wait "${installs[@]}"
# shellcheck disable=SC2086
for server in "${servers[@]}"; do need_server $server; done
