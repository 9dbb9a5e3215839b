# shellcheck shell=bash
# Shared by the commands in bin/. The archive comes built, so this only starts Java.
: "${root:?}"
# shellcheck source=bin/lib/java.sh
. "$root/bin/lib/java.sh"

# launch MAIN_CLASS [ARG...]
launch() {
  local cache=${XDG_CACHE_HOME:-} versioned=("$root"/lib/joulebox-analyzer-*.jar)
  [[ $cache = /* ]] || cache=${HOME:-/dev/null}/.cache
  find_java
  start_java "$root/lib" "$cache/joulebox/start/${versioned[0]//\//_}" "$@"
}
