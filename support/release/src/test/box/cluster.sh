#!/usr/bin/env bash
# cluster.sh PARTS BOX INSTALLATION: a fresh Kubernetes of one node, with the images of BOX/images, until standard input ends.
set -euo pipefail
here=$(dirname "$(realpath "$0")") parts=$1 box=$2
cp -a "$parts/node" "$box/root"
install -m 755 "$here/node-init.sh" "$box/root/node-init"
install "$(command -v helm)" "$box/root/usr/bin"
# runc finds its libseccomp by an absolute path, so the parts are also at their own.
printf '%s\n' "/opt/kubernetes $parts/kubernetes" "$parts $parts" "/opt/containerd $parts/containerd" \
  "/opt/images $box/images" "/opt/joulebox $3" >"$box/binds"
exec "$here/isolate.sh" "$box" run v1 /node-init
