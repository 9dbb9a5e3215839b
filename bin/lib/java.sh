# shellcheck shell=bash
# Starts Java, for a checkout and for an unpacked archive alike.
# The caller sets $root, $command (its name) and $failure (its status for "Joulebox failed"), and defines prune_starts.
: "${root:?}" "${command:?}" "${failure:?}"

# As Xdg.java finds it. Without a home, nothing can be made there.
if [[ ${XDG_CACHE_HOME:-} = /* ]]; then
  cache_folder=$XDG_CACHE_HOME/joulebox
elif [[ ${HOME:-} = /* ]]; then
  cache_folder=$HOME/.cache/joulebox
else
  cache_folder=/dev/null
fi

# In the C locale, Java cannot name a file outside ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac

# shellcheck source=bin/lib/rerun.sh
. "$root/bin/lib/rerun.sh"

die() {
  echo "$command: $*" >&2
  exit "$failure"
}

# become COMMAND...
# As exec, with the caller's variables as they were. A name may be both a local and a global one by now.
become() {
  for JOULEBOX_NAME in ${JOULEBOX_INHERITED[@]+"${JOULEBOX_INHERITED[@]}"}; do
    unset -v "${JOULEBOX_NAME%%=*}" "${JOULEBOX_NAME%%=*}"
    export "${JOULEBOX_NAME?}"
  done
  exec "$@"
}

find_java() {
  local wanted=${JAVA_HOME:+$JAVA_HOME/bin/}java
  java=$(command -v "$wanted") || die "cannot find $wanted. Install JDK 17 or newer, or correct JAVA_HOME."
}

# A command lives for a second or two, so it gets the quick compiler alone, early in a long loop. Its collector moves what
# survives only once. A server gets both compilers. The JVM's own messages would go to standard output, where results go.
java_options() {
  options=(-XX:+UseSerialGC -XX:-UsePerfData -Xshare:auto -Xlog:disable -XX:+DisplayVMOutputToStderr
    --enable-native-access=ALL-UNNAMED)
  if [ "$command" = playd ]; then
    # An agent makes tens of requests, and by default most of a request would be interpreted for the first hundreds.
    options+=(-XX:Tier3InvocationThreshold=10 -XX:Tier3MinInvocationThreshold=2 -XX:Tier3CompileThreshold=200
      -XX:Tier0InvokeNotifyFreqLog=2)
  else
    options+=(-XX:TieredStopAtLevel=1 -XX:Tier3BackEdgeThreshold=3000 -Xmn96m -XX:MaxTenuringThreshold=0
      -XX:SurvivorRatio=100)
  fi
}

# stamp FOLDER LIST REFERENCE
# Names the folder's files in one more, and gives them all the time of REFERENCE, which any later write would change.
stamp() {
  local files=("$1"/*)
  [ -e "${files[0]}" ] || files=()
  printf '%s\n' ${files[@]+"${files[@]##*/}"} . >"$1/$2" && touch -r "$3" "$1"/* || return
  # After a power cut, a file that never reached the disk could have its time and not its bytes.
  [ ! -d /proc/self ] || sync "$1"/* || true
}

# is_stamped FOLDER LIST
# Whether those files are all there and unchanged. It starts no process.
is_stamped() {
  local list=$1/$2 name
  [ -r "$list" ] || return
  while IFS= read -r name; do
    [ "$name" != . ] || return 0
    [ -s "$1/$name" ] && same_time "$1/$name" "$1/$2" || return
  done <"$list"
  return 1
}

same_time() {
  [ ! "$1" -nt "$2" ] && [ ! "$1" -ot "$2" ]
}

# is_prepared START_FOLDER
# Damage that changes no time can crash Java, so a new crash log has the files made again too.
is_prepared() {
  is_stamped "$1" java && same_time "$java" "$1/java" && [ ! "$1/crash.log" -nt "$1/java" ]
}

# prepare_start LIB_FOLDER START_FOLDER
# Unpacks SQLite's library, and keeps the classes of the usual commands ready to map. Java starts without either, so no
# failure here matters. The list "java" is put in place last, with the time of the Java that the classes fit.
prepare_start() {
  local next
  prune_starts
  mkdir -p "$2" && next=$(mktemp -d "$2/next.XXXXXX") || return 0
  # One archive of the JDK's classes and ours starts faster than one on top of the JDK's own.
  (mkdir "$next/work" && cd "$next/work" &&
    "$java" "${options[@]}" -XX:DumpLoadedClassList=classes -cp "$1/*" dev.joulebox.assess.Rehearsal "$next") ||
    rm -rf "${next:?}"/*
  "$java" -Xshare:dump -XX:SharedClassListFile="$next/work/classes" -XX:SharedArchiveFile="$next/classes.jsa" -cp "$1/*" ||
    rm -f "$next/classes.jsa"
  rm -rf "$next/work"
  if stamp "$next" java "$java" && mv "$next/java" "$next/.java"; then
    [ -e "$next/classes.jsa" ] || rm -f "$2/classes.jsa"
    mv -f "$next"/* "$2" || true
    touch -c -r "$java" "$2/crash.log" || true
    mv -f "$next/.java" "$2/java" || true
  fi
  rm -rf "$next"
} </dev/null >/dev/null 2>&1

# start_java LIB_FOLDER CACHE_FOLDER MAIN_CLASS [ARG...]
start_java() {
  local lib=$1 start options own
  java_options
  start=$2/${java//\//_}
  shift 2
  if is_run "$@"; then
    rerun check_record "$lib" "$java" "${@:2}"
    options+=(-Djoulebox.rerun="$link")
  fi
  options+=(-Djoulebox.bin="$root/bin" -Djoulebox.lib="$lib" -Djoulebox.java="$java")
  # Only an assessment gains enough to wait for the files. The other commands use them if they are there.
  is_prepared "$start" || [ "$command" != joulebox-assess ] || prepare_start "$lib" "$start"
  if is_prepared "$start"; then
    { true >"$start/used"; } 2>/dev/null || true
    options+=(-Dorg.sqlite.lib.path="$start" -XX:ErrorFile="$start/crash.log")
    [ ! -e "$start/classes.jsa" ] || options+=(-XX:SharedArchiveFile="$start/classes.jsa")
  fi
  # Java cannot tell which of its streams are terminals.
  [ ! -t 1 ] || options+=(-Djoulebox.stdout.terminal=true)
  [ ! -t 2 ] || options+=(-Djoulebox.stderr.terminal=true)
  read -r -a own <<<"${JOULEBOX_JAVA_OPTS:-}"
  become "$java" "${options[@]}" ${own[@]+"${own[@]}"} -cp "$lib/*" "$@"
}
