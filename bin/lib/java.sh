# shellcheck shell=bash
# Starts Java, for a checkout and for an unpacked archive alike.
# The caller sets $command (its name) and $failure (its status for "Joulebox failed").
: "${command:?}" "${failure:?}"

die() {
  echo "$command: $*" >&2
  exit "$failure"
}

find_java() {
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  command -v "$java" >/dev/null || die "cannot find $java. Install JDK 17 or newer, or correct JAVA_HOME."
}

# A command lives for a second or two, so it gets the quick compiler alone; a server gets both.
# The JVM's own messages would go to standard output, where results go.
java_options() {
  options=(-XX:+UseSerialGC -XX:-UsePerfData -Xshare:auto -Xlog:disable -XX:+DisplayVMOutputToStderr)
  [ "$command" = playd ] || options+=(-XX:TieredStopAtLevel=1 -Xmn96m)
}

# share_classes LIB_FOLDER MAIN_CLASS [ARG...]
# Runs the command once, and keeps the classes that it loaded, ready to map. Java checks that the archive fits its own
# build and the jars, and otherwise starts without it; so no failure here matters.
share_classes() {
  local lib=$1 options
  shift
  find_java
  java_options
  "$java" "${options[@]}" -XX:ArchiveClassesAtExit="$lib/classes.new" -cp "$lib/*" "$@" </dev/null >/dev/null 2>&1 &&
    mv "$lib/classes.new" "$lib/classes.jsa" || rm -f "$lib/classes.new"
}

# start_java LIB_FOLDER MAIN_CLASS [ARG...]
start_java() {
  local lib=$1 options own
  shift
  find_java
  java_options
  [ ! -e "$lib/classes.jsa" ] || options+=(-XX:SharedArchiveFile="$lib/classes.jsa")
  # Java cannot tell which of its streams are terminals, and in the C locale it cannot name a file outside ASCII.
  [ ! -t 1 ] || options+=(-Djoulebox.stdout.terminal=true)
  [ ! -t 2 ] || options+=(-Djoulebox.stderr.terminal=true)
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
  read -r -a own <<<"${JOULEBOX_JAVA_OPTS:-}"
  exec "$java" "${options[@]}" ${own[@]+"${own[@]}"} -cp "$lib/*" "$@"
}
