# shellcheck shell=bash
# drain.sh PEERS_FILE 'NAME...' [OPTION...]: drains the replicas that the file lists now, and that are not among those names.
set -euo pipefail
[ -e "$1" ] || exit 0
leaving=()
while read -r name _; do
  [[ -z $name || " $2 " = *" $name "* ]] || leaving+=("$name")
done <"$1"
[ -z "${leaving[*]}" ] || exec playd drain "${@:3}" "${leaving[@]}"
