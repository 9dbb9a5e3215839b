# shellcheck shell=bash
# Runs an unchanged program again without Java. Rerun.java writes the records, and the link to the program that reads them.
: "${root:?}" "${command:?}" "${cache_folder:?}"

link=$cache_folder/rerun/${root//\//_}

# is_run MAIN_CLASS [ARG...]
is_run() {
  [ "$command ${2:-}" = "joulebox run" ]
}

# check_record LIB_FOLDER JAVA WORD...
# Prints the plan, in the place of the subshell that calls it.
check_record() {
  become "$link" check "$link" "$@"
}

# rerun CHECK LIB_FOLDER JAVA WORD...
# CHECK is check_record, or a function that asks more. This returns only if Java is needed.
rerun() {
  local plan
  [ -O "$link" ] && { plan=$("$@"); } </dev/null 2>/dev/null 3>&1 && [[ $plan = '{'*'}' ]] || return 0
  shift 3
  export JOULEBOX_PLAN=$plan
  become "$link" run "$@"
}
