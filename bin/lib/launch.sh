# shellcheck shell=bash
# Shared by the commands in bin/: builds the product when its sources have changed, then starts Java.
# The caller sets $root (the checkout), $command (its name) and $failure (its status for "Joulebox failed").
: "${root:?}" "${command:?}" "${failure:?}"
# shellcheck source=bin/lib/java.sh
. "$root/bin/lib/java.sh"

builds=$root/.build
sources=(pom.xml support/plumbing support/dist cve-corpus policy-loader runtime analyzer commands fixtures report-templates site docs/schemas)

present=()
for source in "${sources[@]}"; do
  [ ! -e "$root/$source" ] || present+=("$source")
done

# Walks the sources' files and folders, passing its arguments on to find. It takes the place of the subshell that calls it.
find_sources() {
  cd "$root" && LC_ALL=C exec find "${present[@]}" \( -name target -o -path '*/src/test' -o -path fixtures/released \) -prune -o "$@"
}

sum_sources() {
  find_sources -type f -exec cksum {} + | LC_ALL=C sort
}

# is_untouched BUILD
# No write, new name or removal leaves the change times of the files and their folders alone, whatever time it claims.
is_untouched() {
  local checked touched
  [ -r "$1/checked" ] && read -r checked <"$1/checked" && [ "$checked" = "${present[*]}" ] &&
    touched=$(find_sources -cnewer "$1/checked" -print -quit 2>/dev/null) && [ -z "$touched" ]
}

# has_same_sources BUILD
# Compares the contents, and if they agree, leaves the file "checked" with a time from before it read them.
has_same_sources() {
  local mark=$1/checked.$$ status=0
  if { echo "${present[*]}" >"$mark"; } 2>/dev/null; then
    # A change within the same tick of the clock would not count as later.
    until ! touch "$mark.later" || [ "$mark.later" -nt "$mark" ]; do :; done
  fi
  [ "$(sum_sources)" = "$(<"$1/sources")" ] || status=1
  [ "$status" != 0 ] || mv -f "$mark" "$1/checked" 2>/dev/null || true
  rm -f "$mark" "$mark.later" 2>/dev/null
  return "$status"
}

# Sets $current to the last build.
find_build() {
  [ -e "$builds/current/sources" ] && current=$(cd -P "$builds/current" && pwd)
}

is_current() {
  find_build && is_stamped "$current/lib" jars && { is_untouched "$current" || has_same_sources "$current"; }
}

# The two checks of a run take about as long as each other, so they are made side by side. Both must pass.
check_sources_and_record() {
  set -o pipefail
  is_untouched "$current" | check_record "$@"
}

# A build's start folder goes with the build.
prune_starts() { :; }

# Each build has a folder of its own, so a command that is running keeps the jars that it started with.
build() {
  local next
  command -v mvn >/dev/null || die "building needs Maven 3.8 or newer (mvn), and it is not on PATH."
  next=$(mktemp -d "$builds/build.XXXXXX") && chmod 755 "$next" || die "cannot write to $builds."
  sum_sources >"$next/sources"
  echo "$command: building Joulebox (on first use, and when its sources change)" >&2

  # Maven would keep a resource whose source is gone, such as a withdrawn review.
  find "$root" -name .git -prune -o -path '*/target/classes/*' -type f ! -name '*.class' -exec rm -f {} +
  rm -rf "$root/support/dist/target/lib"
  if ! (cd "$root" && mvn -B -Dmaven.test.skip=true -Dmaven.jar.forceCreation=true package) </dev/null 9>&- 2>&1 |
    tee "$builds/build.log" | show_progress; then
    grep -E '^\[ERROR\]' "$builds/build.log" | head -n 15 >&2 || tail -n 15 "$builds/build.log" >&2
    rm -rf "$next"
    die "the build failed. It needs JDK 17 or newer; the whole log is in $builds/build.log"
  fi
  # What changed meanwhile may have been built in either state, so it keeps this build from being current.
  [ -z "$(find_sources -type f -cnewer "$next/sources" -print)" ] || echo "changed meanwhile" >>"$next/sources"
  mv "$root/support/dist/target/lib" "$next/lib" && stamp "$next/lib" jars "$next/sources" || die "cannot write to $builds."
  # A build is kept for a week after the next replaces it.
  [ ! -e "$builds/current" ] || touch "$builds/current/."
  find "$builds" -maxdepth 1 -name 'build.??????' -mtime +6 -exec rm -rf {} +
  ln -sfn "${next##*/}" "$builds/current"
}

show_progress() {
  local line step='^\[INFO\] Building (joulebox-[a-z-]+) .*(\[[0-9]+/[0-9]+\])' downloading=
  while IFS= read -r line; do
    if [[ $line =~ $step ]]; then
      echo "  ${BASH_REMATCH[2]} ${BASH_REMATCH[1]}" >&2
    elif [[ -z $downloading && $line == *Downloading* ]]; then
      downloading=yes
      echo "  downloading libraries" >&2
    fi
  done
}

ensure_built() {
  is_current && return
  mkdir -p "$builds" 2>/dev/null && [ -w "$builds" ] ||
    die "Joulebox must be built, and $root is not writable. Run $command once as its owner."
  (
    ! command -v flock >/dev/null || flock 9
    is_current || build
  ) 9>"$builds/lock" || exit "$failure"
  find_build || die "cannot read $builds."
}

# launch MAIN_CLASS [ARG...]
launch() {
  find_java
  ! is_run "$@" || ! find_build || rerun check_sources_and_record "$current/lib" "$java" "${@:2}"
  ensure_built
  start_java "$current/lib" "$current/start" "$@"
}
