# shellcheck shell=bash
# Runs an unchanged program again without Java. Rerun.java writes the records, and the program that $link names.

# rerun LIB_FOLDER JAVA WORD...
# It returns only if Java is needed, with the option in $options that has Java leave a record.
rerun() {
  : "${root:?}" "${cache_folder:?}"
  local link=$cache_folder/rerun/${root//\//_} plan
  options+=(-Djoulebox.rerun="$link")
  [ -O "$link" ] && { plan=$(become "$link" check "$link" "$@" </dev/null); } 2>/dev/null 3>&1 && [[ $plan = '{'*'}' ]] || return 0
  shift 2
  export JOULEBOX_PLAN=$plan
  become "$link" run "$@"
}
