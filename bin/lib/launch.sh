# shellcheck shell=bash
# Shared by the commands in bin/: builds the product when its sources have changed, then starts Java.
# The caller sets $root (the checkout), $command (its name) and $failure (its status for "Joulebox failed").
: "${root:?}" "${command:?}" "${failure:?}"
# shellcheck source=bin/lib/java.sh
. "$root/bin/lib/java.sh"

builds=$root/.build
sources=(pom.xml support/plumbing support/dist cve-corpus policy-loader runtime analyzer commands fixtures report-templates site docs/schemas)

# Lists source files, passing its arguments on to find.
find_sources() {
  local source present=()
  for source in "${sources[@]}"; do
    [ ! -e "$root/$source" ] || present+=("$source")
  done
  (cd "$root" && find "${present[@]}" \( -name target -o -path '*/src/test' -o -path fixtures/released \) -prune -o -type f "$@" -print)
}

# The list of names shows a file that was deleted, or added with an old time. One that is newer is listed twice.
is_current() {
  [ -e "$builds/current/sources" ] && is_stamped "$builds/current/lib" jars &&
    [ "$(find_sources \( ! -newer "$builds/current/sources" -o -print \) | LC_ALL=C sort)" = "$(<"$builds/current/sources")" ]
}

# Each build has a folder of its own, so a command that is running keeps the jars that it started with.
build() {
  local next
  command -v mvn >/dev/null || die "building needs Maven 3.8 or newer (mvn), and it is not on PATH."
  next=$(mktemp -d "$builds/build.XXXXXX") && chmod 755 "$next" || die "cannot write to $builds."
  find_sources | LC_ALL=C sort >"$next/sources"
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
}

# launch MAIN_CLASS [ARG...]
launch() {
  local build
  find_java
  ensure_built
  build=$(cd -P "$builds/current" && pwd)
  start_java "$build/lib" "$build/start" "$@"
}
