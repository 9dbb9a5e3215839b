#!/usr/bin/env bash
# isolate.sh BOX run v1|v2 PROGRAM [ARG...]  makes PROGRAM pid 1 of a box whose root is BOX/root, until standard input ends
# isolate.sh BOX enter PROGRAM [ARG...]      runs a program inside
# A box has its own net, mount, pid, ipc, uts and cgroup namespaces, and no route out. v1 or v2 is the cgroup API it sees.
# Each line of BOX/binds is a place inside and the host's folder that is shown there, read-only.
set -euo pipefail
box=$(realpath "$1") verb=$2
shift 2
root=$box/root
clean=(env -i PATH=/opt/containerd/usr/bin:/opt/kubernetes/bin:/usr/sbin:/usr/bin
  HOME=/root LANG=C.UTF-8 KUBECONFIG=/etc/kubernetes/admin.conf container=other)

# Prints a cgroup below the caller's in each hierarchy, so the caller's limits keep applying.
child_cgroups() {
  local controllers path top
  while IFS=: read -r _ controllers path; do
    top=/sys/fs/cgroup/${controllers#name=}
    [ -n "$controllers" ] || [ ! -d /sys/fs/cgroup/unified ] || top=/sys/fs/cgroup/unified
    echo "$top${path%/}/joulebox-box-$$"
  done </proc/self/cgroup
}

mount_dev() {
  local node name major minor
  mount -t tmpfs -o mode=755,nosuid tmpfs "$root/dev"
  for node in null:1:3 zero:1:5 full:1:7 random:1:8 urandom:1:9 tty:5:0; do
    IFS=: read -r name major minor <<<"$node"
    mknod -m 666 "$root/dev/$name" c "$major" "$minor"
  done
  mkdir "$root/dev/"{pts,shm}
  mount -t devpts -o newinstance,ptmxmode=666,mode=620,gid=5 devpts "$root/dev/pts"
  mount -t tmpfs -o nosuid,nodev tmpfs "$root/dev/shm"
  ln -s pts/ptmx "$root/dev/ptmx"
  ln -s /proc/self/fd "$root/dev/fd"
}

mount_cgroups() {
  local controllers
  if [ "$1" = v2 ]; then
    mount -t cgroup2 cgroup2 "$root/sys/fs/cgroup"
    return
  fi
  mount -t tmpfs -o mode=755 tmpfs "$root/sys/fs/cgroup"
  while IFS=: read -r _ controllers _; do
    [ -n "$controllers" ] || continue
    mkdir "$root/sys/fs/cgroup/${controllers#name=}"
    mount -t cgroup -o "${controllers/#name=/none,name=}" cgroup "$root/sys/fs/cgroup/${controllers#name=}"
  done </proc/self/cgroup
}

stop() {
  local group
  rm -f "$box/pid"
  kill -KILL "$holder" && wait "$holder" || true
  for group in "${groups[@]}"; do
    for _ in {1..100}; do find "$group" -depth -type d -delete 2>/dev/null && break || sleep .2; done
  done
}

case $verb in
run)
  mapfile -t groups < <(child_cgroups)
  for group in "${groups[@]}"; do
    mkdir "$group"
    [[ $group != */cpuset/* ]] || for key in cpus mems; do cat "$group/../cpuset.$key" >"$group/cpuset.$key"; done
  done
  (
    for group in "${groups[@]}"; do echo "$BASHPID" >"$group/cgroup.procs"; done
    exec setsid unshare -mpiunC --fork --kill-child "$0" "$box" inside "$@"
  ) </dev/null &
  holder=$!
  trap stop EXIT
  # Nothing may enter before the host's root is gone.
  until pid=$(pgrep -P "$holder") && [ -e "/proc/$pid/root/run/isolated" ]; do
    kill -0 "$holder"
    sleep .1
  done
  echo "$pid" >"$box/pid"
  while read -r; do :; done
  ;;
inside)
  [ $$ = 1 ]
  hostname node
  ip link set lo up
  mount --bind "$root" "$root"
  mount -t proc -o nosuid,nodev,noexec proc "$root/proc"
  mount -t sysfs -o ro,nosuid,nodev,noexec sysfs "$root/sys"
  mount -t tmpfs -o mode=755,nosuid,nodev tmpfs "$root/run"
  mount_dev
  mount_cgroups "$1"
  shift
  # Nothing in the box may write the kernel's global settings.
  for part in sys sysrq-trigger; do
    [ ! -e "$root/proc/$part" ] || mount --bind -o ro "$root/proc/$part" "$root/proc/$part"
  done
  # A user namespace can mount proc only if there is one with nothing hidden.
  mkdir "$root/run/proc"
  mount -t proc -o nosuid,nodev,noexec proc "$root/run/proc"
  while read -r place folder; do
    mkdir -p "$root$place"
    mount --bind -o ro "$folder" "$root$place"
  done <"$box/binds"
  cd "$root"
  pivot_root . .
  umount -l .
  cd /
  mount --make-rshared /
  : >/run/isolated
  exec "${clean[@]}" "$@"
  ;;
enter)
  exec nsenter -t "$(<"$box/pid")" -m -p -i -u -n -C -r -w "${clean[@]}" "$@"
  ;;
esac
