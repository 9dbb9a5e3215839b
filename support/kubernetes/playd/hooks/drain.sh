# shellcheck shell=bash
# drain.sh PEERS_FOLDER 'NAME...' ACCESS [OPTION...]: drains the replicas that the folder lists now, and that are not among
# those names. ACCESS is how the options reach them, which must be how they run now.
set -euo pipefail
[ -e "$1/list" ] || exit 0
leaving=()
while read -r name _; do
  [[ -z $name || " $2 " = *" $name "* ]] || leaving+=("$name")
done <"$1/list"
[ -n "${leaving[*]}" ] || exit 0
if [[ -e $1/access && $(<"$1/access") != "$3" ]]; then
  echo "cannot drain ${leaving[*]}: they run with $(<"$1/access"), and this change has $3. Change that and the number of replicas in two steps" >&2
  exit 1
fi
exec playd drain "${@:4}" "${leaving[@]}"
