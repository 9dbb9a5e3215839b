#!/usr/bin/env bash
# fetch.sh PARTS PART...: unpacks each missing part into the folder PARTS, from Debian's archive and conda-forge.
# The host is Debian 12, as root. Nothing is installed on it.
set -euo pipefail
mkdir -p "$1"
parts=$(realpath "$1")
shift
# shellcheck disable=SC2016 # apt expands it
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | sort -u | head -n 1)

# unpack FOLDER PACKAGE [APT_OPTION...]
unpack() {
  apt-get -qq -o APT::Sandbox::User=root "${@:3}" download "$2"
  dpkg -x ./*.deb "$1"
}

# bootstrap FOLDER [OPTION...]
bootstrap() {
  mkdir -p "$parts/debs"
  unshare -m debootstrap --variant=minbase --cache-dir="$parts/debs" "${@:2}" bookworm "$1" "$mirror"
  rm -f "$1"/var/cache/apt/archives/*.deb "$1"/var/lib/apt/lists/*_* "$1/etc/hostname"
}

fetch_base() { bootstrap "$1"; }

fetch_node() {
  bootstrap "$1" --include=systemd,dbus,procps,curl,openssl,jq,iproute2,iptables,busybox-static,containernetworking-plugins
  : >"$1/etc/resolv.conf"
  echo '127.0.0.1 localhost node' >"$1/etc/hosts"
}

# A machine for playd.service. It starts as a copy of the part "node".
fetch_server() {
  cp -a "$parts/node" "$1"
  cp /etc/resolv.conf "$1/etc/"
  DEBIAN_FRONTEND=noninteractive unshare -m --mount-proc="$1/proc" chroot "$1" sh -c \
    'apt-get -qq update && apt-get -qq install --no-install-recommends default-jre-headless git sqlite3 && apt-get clean'
  : >"$1/etc/resolv.conf"
}

fetch_kubernetes() {
  micromamba create -q -y -p "$1" -c conda-forge kubernetes-{server,node,client}=1.34 etcd runc=1.4 coredns
}

# hostUsers: false needs containerd 2. Debian 14's runs on Debian 12's libc, and is read through lists of our own.
fetch_containerd() {
  mkdir -p lists/partial cache/archives/partial
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >sources.list
  local forky=(-o "Dir::Etc::sourcelist=$PWD/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD/cache")
  apt-get -qq "${forky[@]}" -o APT::Sandbox::User=root update
  unpack "$1" containerd "${forky[@]}"
}

fetch_kernel() {
  unpack "$1" "$(apt-cache search --names-only '^linux-image-6\.12\..*-cloud-amd64$' | cut -d' ' -f1 | sort -V | tail -n 1)"
}

# A part is made in place, since conda's programs hold their own path.
for part; do
  [ ! -e "$parts/$part.done" ] || continue
  rm -rf --one-file-system "${parts:?}/$part" "$parts/$part.scratch"
  mkdir "$parts/$part.scratch"
  cd "$parts/$part.scratch"
  "fetch_$part" "$parts/$part"
  rm -r "$parts/$part.scratch"
  touch "$parts/$part.done"
done
