#!/usr/bin/env bash
# guest.sh COMMAND...: runs it in systemd.sh's virtual machine, where "guest.sh --serve" listens on the second serial line.
set -euo pipefail
if [ "$1" = --serve ]; then
  exec <>/dev/ttyS1 >&0
  stty raw -echo
  echo 'taking commands' >/dev/console
  cd /
  while read -r line; do
    output=$(bash -c "$(base64 -d <<<"$line")" 2>&1 </dev/null) && status=0 || status=$?
    echo "$status $(base64 -w0 <<<"$output")"
  done
  exit
fi
grep -q 'taking commands' /vm/console
exec 3</vm/console && flock 3
printf '%s\n' "$(printf '%q ' "$@" | base64 -w0)" >/vm/jobs.in
read -r status output </vm/jobs.out
base64 -d <<<"$output"
exit "$status"
