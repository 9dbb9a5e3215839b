#!/usr/bin/env bash
# systemd.sh PARTS BOX ARCHIVE GOROOT box|vm: Debian under systemd, with Java, Go and the archive, until standard input ends.
#   box  on this kernel, whose controllers it may not have
#   vm   on Debian's kernel, emulated, with cgroup v2 and no network device. In the box, "/vm/guest COMMAND..." runs there
set -euo pipefail
here=$(dirname "$(realpath "$0")") parts=$1 box=$2 archive=$3 goroot=$4
root=$box/root
cp -a "$parts/server" "$root"
cp "$archive" "$root/root/"
cp -a "$goroot" "$root/usr/local/go"
ln -s ../go/bin/go "$root/usr/local/bin/go"

# The usual boot services would set the kernel's sysctls, binary formats, audit state and random seed.
rm -rf "$root"/{etc,lib}/systemd/system/*.wants "$root"/lib/systemd/system-generators
ln -s /dev/null "$root/etc/systemd/system/systemd-journald-audit.socket"
printf '[Journal]\nStorage=volatile\nAudit=no\nReadKMsg=no\n' >"$root/etc/systemd/journald.conf"
printf '[Unit]\nWants=basic.target systemd-journald.service\nAfter=basic.target\n' >"$root/etc/systemd/system/box.target"
if [ "$5" = box ]; then
  : >"$box/binds"
  exec "$here/isolate.sh" "$box" run v2 /lib/systemd/systemd --unit=box.target
fi

install "$here/guest.sh" "$root/usr/local/bin/guest"
echo Wants=guest.service >>"$root/etc/systemd/system/box.target"
printf '[Service]\nExecStart=/usr/local/bin/guest --serve\n' >"$root/etc/systemd/system/guest.service"
mkfs.ext4 -q -d "$root" "$box/disk" 8G
rm -rf --one-file-system "$root"

# The box holds only the emulator.
mkdir -p "$root"/{dev,proc,run,sys,vm}
ln -s usr/bin usr/lib usr/lib64 "$root"
mv "$box/disk" "$root/vm/"
cp "$parts"/kernel/boot/vmlinuz-* "$root/vm/kernel"
install "$here/guest.sh" "$root/vm/guest"
mkfifo "$root"/vm/jobs.{in,out}
echo /usr /usr >"$box/binds"
exec "$here/isolate.sh" "$box" run v2 qemu-system-x86_64 -accel tcg,thread=multi -cpu Nehalem -smp 2 -m 3G -nic none \
  -display none -no-reboot -drive file=/vm/disk,format=raw,if=none,id=disk,cache=unsafe -device nvme,drive=disk,serial=0 \
  -serial file:/vm/console -serial pipe:/vm/jobs -kernel /vm/kernel \
  -append 'root=/dev/nvme0n1 rootwait rw console=ttyS0 mitigations=off panic=-1 init=/lib/systemd/systemd systemd.unit=box.target'
