#!/usr/bin/env bash
# cluster.sh PARTS BOX: a fresh Kubernetes of one node, with the images of BOX/images, until standard input ends.
set -euo pipefail
here=$(dirname "$(realpath "$0")") parts=$1 box=$2
cp -a "$parts/node" "$box/root"
install -m 755 "$here/node-init.sh" "$box/root/node-init"
# runc finds its libseccomp by an absolute path, so that folder is also at its own.
printf '%s\n' "/opt/kubernetes $parts/kubernetes" "$parts $parts" "/opt/containerd $parts/containerd" \
  "/opt/images $box/images" >"$box/binds"
exec "$here/isolate.sh" "$box" run v1 /node-init
