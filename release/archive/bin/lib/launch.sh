# shellcheck shell=bash
# Shared by the commands in bin/. The archive comes built, so this only starts Java.
: "${root:?}"
# shellcheck source=bin/lib/java.sh
. "$root/bin/lib/java.sh"

# launch MAIN_CLASS [ARG...]
launch() {
  start_java "$root/lib" "$@"
}
