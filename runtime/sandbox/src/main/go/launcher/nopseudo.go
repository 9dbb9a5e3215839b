package main

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// noPseudo is the flag of a bind that shows only filesystems which store files. The kernel has no such attribute, so
// the launcher checks it.
const noPseudo = "nopseudo"

// storesWithoutDevice lists the filesystems that store files and need no block device. Any other that needs none
// counts as a pseudo-filesystem, so one that a later kernel adds is refused, as is autofs, which can mount anything.
var storesWithoutDevice = strings.Fields(`
	tmpfs ramfs rootfs ubifs jffs2 zfs
	overlay aufs ecryptfs shiftfs fakeowner
	nfs nfs4 cifs smb3 ceph afs coda pvfs2 lustre gpfs beegfs panfs wekafs
	fuse virtiofs 9p vboxsf prl_fs hostfs`)

// A mounted is a line of mountinfo.
type mounted struct {
	device, point, kind string
	options             []string // of the superblock
}

func readMounts(task string) (all []mounted) {
	for line := range strings.Lines(readProc("/proc/" + task + "/mountinfo")) {
		before, after, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " - ")
		own, super := strings.Split(before, " "), strings.Split(after, " ")
		if len(own) < 5 || len(super) < 3 {
			return nil
		}
		kind, _, _ := strings.Cut(super[0], ".") // fuse.sshfs
		all = append(all, mounted{own[2], unescape(own[4]), kind, strings.Split(super[2], ",")})
	}
	return all
}

var unescape = strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\054`, ",", `\134`, `\`).Replace

// checkNoPseudo reads what the kernel really mounted for the program. Its mounts are private by now and its root is
// final, so nothing that the host does later changes the answer.
func checkNoPseudo(pid int, mounts []mount, binds []*bind) error {
	var all []mounted
	for _, b := range binds {
		if !slices.Contains(b.Flags, noPseudo) {
			continue
		}
		if all == nil {
			all = readMounts(strconv.Itoa(pid))
		}
		if !slices.ContainsFunc(all, func(m mounted) bool { return m.point == b.Target }) {
			return stepErrorf("mounts", "cannot tell what is mounted at %s: /proc/%d/mountinfo does not list it", b.Target, pid)
		}
		for _, m := range all {
			// The bundle's own mounts below the bind answer for themselves.
			if enclosing(mounts, strings.TrimSuffix(m.point, "/")+"/.") != b.mount {
				continue
			}
			if what := m.pseudo(); what != "" {
				where := "is on " + what
				if m.point != b.Target {
					where = fmt.Sprintf("has %s mounted at %s", what, path.Join(b.hostPath, strings.TrimPrefix(m.point, b.Target)))
				}
				return stepErrorf("mounts", "%s %s, and the sandbox's %s may hold only filesystems that are known to store files. Use another folder",
					b.hostPath, where, b.Target)
			}
		}
	}
	return nil
}

// pseudo names the filesystem, unless it stores files.
func (m mounted) pseudo() string {
	if !storesFiles(m.kind) {
		return m.kind
	}
	for _, layer := range m.layers() {
		if !storesFiles(layer.kind) {
			return "an overlay of " + layer.kind
		}
	}
	return ""
}

// In /proc/filesystems, the lines of those that need a block device begin with a tab.
func storesFiles(kind string) bool {
	return slices.Contains(storesWithoutDevice, kind) || strings.Contains("\n"+readProc("/proc/filesystems"), "\n\t"+kind+"\n")
}

// layers returns the mounts that an overlay's lower folders are on, as far as the launcher can see them. A container
// cannot see the layers of its own image.
func (m mounted) layers() (found []mounted) {
	var host []mounted
	for pending := []mounted{m}; len(pending) > 0; pending = pending[1:] {
		for _, device := range pending[0].lowerDevices() {
			if host == nil {
				host = readMounts("self")
			}
			isIt := func(other mounted) bool { return other.device == device }
			if i := slices.IndexFunc(host, isIt); i >= 0 && !slices.ContainsFunc(found, isIt) {
				found, pending = append(found, host[i]), append(pending, host[i])
			}
		}
	}
	return found
}

func (m mounted) lowerDevices() (devices []string) {
	for _, option := range m.options {
		key, folders, _ := strings.Cut(option, "=")
		if m.kind != "overlay" || !strings.HasPrefix(key, "lowerdir") && key != "datadir+" {
			continue
		}
		for folder := range strings.SplitSeq(unescape(folders), ":") {
			var stat syscall.Stat_t
			if path.IsAbs(folder) && syscall.Stat(folder, &stat) == nil && stat.Mode&syscall.S_IFMT == syscall.S_IFDIR {
				devices = append(devices, fmt.Sprintf("%d:%d", stat.Dev>>8&0xfff, stat.Dev&0xff|stat.Dev>>12&0xfff00))
			}
		}
	}
	return devices
}
