# shellcheck shell=bash
# Shared by the commands in bin/. The archive comes built, so this only starts Java.
: "${root:?}"
# shellcheck source=bin/lib/java.sh
. "$root/bin/lib/java.sh"

starts=${cache_folder:?}/start

# There is a folder for each release, place and Java. Making one removes those that have not been used for 30 days.
prune_starts() {
  local start
  for start in "$starts"/*/*; do
    [ -n "$(find "$start" -mtime -30)" ] || { rm -rf "$start" && rmdir "${start%/*}"; } || true
  done
}

# launch MAIN_CLASS [ARG...]
launch() {
  local versioned=("$root"/lib/joulebox-analyzer-*.jar)
  find_java
  start_java "$root/lib" "$starts/${versioned[0]//\//_}" "$@"
}
