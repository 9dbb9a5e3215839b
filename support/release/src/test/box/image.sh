#!/usr/bin/env bash
# image.sh PARTS INSTALLATION GOROOT OUTPUT: builds the shipped Containerfile on the debootstrap base, as localhost/joulebox:test.
# It and the kubelet's pause image go to the folder OUTPUT. The layer of Debian's packages is kept in PARTS for the next build.
set -euo pipefail
parts=$1 installation=$2 goroot=$3 output=$4
buildah() { command buildah --root "$parts/storage" --runroot "$parts/storage-run" --storage-driver overlay "$@"; }

# from_scratch NAME SOURCE PLACE COMMAND
from_scratch() {
  local container
  ! buildah inspect --type image "$1" &>/dev/null || return 0
  container=$(buildah from scratch)
  buildah copy -q "$container" "$2" "$3"
  buildah config --cmd "$4" --env PATH=/usr/sbin:/usr/bin "$container"
  buildah commit -q --rm "$container" "$1"
}

from_scratch localhost/base:1 "$parts/base" / bash
from_scratch localhost/pause:1 "$parts/node/bin/busybox" /usr/bin/sleep 'sleep 2147483647'
buildah build --isolation chroot --layers --pull-never --build-arg BASE=localhost/base:1 --build-arg PREBUILD_FLAGS=--core \
  --build-context "go=$goroot" -f "$installation/share/kubernetes/Containerfile" -t localhost/joulebox:test "$installation"
buildah rmi --prune
mkdir -p "$output"
for image in pause:1 joulebox:test; do
  buildah push -q "localhost/$image" "docker-archive:$output/${image%:*}.tar:localhost/$image"
done
