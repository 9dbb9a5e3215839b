package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
)

const (
	// The program's uid and gid in its own namespace. They are not 0, so that exec gives no capability back.
	insideID = 1000
	nobody   = 65534

	capabilityVersion3 = 0x20080522
)

// An identity is who the program is to the host.
type identity struct {
	uid, gid int
	// Root can drop its supplementary groups and hand out other ids than its own.
	privileged bool
}

// chooseIdentity gives an unprivileged caller's program the caller's ids. Root's program becomes nobody, and sees each
// bind through an idmapped mount on which its owner's files are nobody's, so what it creates belongs to that owner.
// Where the filesystem or the launcher cannot idmap, the program takes the owner's ids, which may be root's.
func chooseIdentity(binds []*bind) identity {
	own := identity{uid: os.Geteuid(), gid: os.Getegid()}
	if own.uid != 0 || !mayBecomeNobody() {
		return own
	}
	private := slices.DeleteFunc(slices.Clone(binds), func(b *bind) bool { return !b.needsOwner() })
	if cloneTrees(binds, true) {
		return identity{nobody, nobody, true}
	}
	cloneTrees(binds, false)
	if len(private) == 0 {
		return identity{nobody, nobody, true}
	}
	owner := private[0].stat
	if slices.ContainsFunc(private, func(b *bind) bool { return b.stat.Uid != owner.Uid }) {
		return identity{own.uid, own.gid, true}
	}
	return identity{int(owner.Uid), int(owner.Gid), true}
}

// needsOwner tells whether the bind is useless to a stranger.
func (b *bind) needsOwner() bool {
	needed := uint32(0o004)
	switch {
	case !slices.Contains(b.Flags, "ro"):
		if b.is(syscall.S_IFDIR) || b.is(syscall.S_IFREG) {
			return true
		}
		needed = 0o006
	case b.is(syscall.S_IFDIR):
		needed = 0o005
	}
	return b.stat.Mode&needed != needed
}

func mayBecomeNobody() bool {
	const setGID, setUID = 1 << 6, 1 << 7
	sets := new([6]uint32)
	_, err := call(syscall.SYS_CAPGET, pin(&[2]uint32{capabilityVersion3}), pin(sets))
	return err == nil && sets[0]&(setGID|setUID) == setGID|setUID && readProc("/proc/self/setgroups") == "allow\n" &&
		outsideID("uid_map", nobody) >= 0 && outsideID("gid_map", nobody) >= 0
}

// outsideID returns what one of the launcher's ids is in the parent user namespace, or -1.
func outsideID(file string, id int) int {
	for line := range strings.Lines(readProc("/proc/self/" + file)) {
		var inside, outside, count int
		if fmt.Sscan(line, &inside, &outside, &count); inside <= id && id < inside+count {
			return outside + id - inside
		}
	}
	return -1
}

func (id identity) isHostRoot() bool { return outsideID("uid_map", id.uid) == 0 }

// cloneTrees copies the binds here, where root can reach any path. It makes all of them or none.
func cloneTrees(binds []*bind, idmapped bool) bool {
	trees := make([]uintptr, 0, len(binds))
	namespaces := map[[2]uint32]int{}
	for _, b := range binds {
		hostPath, _ := syscall.BytePtrFromString(b.hostPath)
		tree, err := call(sysOpenTree, signed(atFdcwd), pin(hostPath), cloneTree)
		if err == nil {
			trees = append(trees, uintptr(tree))
			// A folder that all may read can still hold private files, so it is idmapped where that works.
			if idmapped && (b.needsOwner() || b.is(syscall.S_IFDIR)) {
				if e := idmap(tree, b, namespaces); b.needsOwner() {
					err = e
				}
			}
		}
		if err != nil {
			for _, tree := range trees {
				syscall.Close(int(tree))
			}
			return false
		}
	}
	for i, b := range binds {
		b.tree = &trees[i]
	}
	return true
}

func idmap(tree int, b *bind, namespaces map[[2]uint32]int) (err error) {
	const mountAttrIdmap = 0x100000
	owner := [2]uint32{b.stat.Uid, b.stat.Gid}
	namespace, made := namespaces[owner]
	if !made {
		if namespace, err = newSwappingNamespace(owner[0], owner[1]); err != nil {
			return err
		}
		namespaces[owner] = namespace
	}
	attr := &mountAttr{set: mountAttrIdmap, userNamespace: uint64(namespace)}
	_, err = call(sysMountSetattr, uintptr(tree), pin(new(byte)), atEmptyPath|atRecursive, pin(attr), mountAttrSize)
	return err
}

// newSwappingNamespace returns a user namespace in which an owner and nobody have changed places.
func newSwappingNamespace(uid, gid uint32) (int, error) {
	barrier, release, err := newPipe()
	if err != nil {
		return 0, err
	}
	defer syscall.Close(barrier)
	s := &script{}
	s.add("", syscall.SYS_CLOSE, release)
	s.await(barrier)
	holder, err := s.start(syscall.CLONE_NEWUSER)
	if err != nil {
		syscall.Close(release)
		return 0, err
	}
	defer syscall.Wait4(holder.pid, nil, 0, nil)
	defer syscall.Close(release)
	folder := fmt.Sprintf("/proc/%d/", holder.pid)
	if err := writeProc(folder+"uid_map", swapWithNobody(uid)); err != nil {
		return 0, err
	}
	if err := writeProc(folder+"gid_map", swapWithNobody(gid)); err != nil {
		return 0, err
	}
	return syscall.Open(folder+"ns/user", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
}

// swapWithNobody maps every other id to itself, because the kernel lets no one write a file whose group is unmapped.
func swapWithNobody(id uint32) string {
	const ids = 1<<32 - 1
	low, high := int(min(id, nobody)), int(max(id, nobody))
	ranges := [][3]int{{0, 0, ids}}
	if low != high {
		ranges = [][3]int{{0, 0, low}, {low, high, 1}, {low + 1, low + 1, high - low - 1}, {high, low, 1}, {high + 1, high + 1, ids - high - 1}}
	}
	var text strings.Builder
	for _, r := range ranges {
		if r[2] > 0 {
			fmt.Fprintln(&text, r[0], r[1], r[2])
		}
	}
	return text.String()
}

func (id identity) writeMaps(pid int) error {
	folder := fmt.Sprintf("/proc/%d/", pid)
	if !id.privileged {
		if err := writeProc(folder+"setgroups", "deny"); err != nil {
			return inStep("identity", err)
		}
	}
	if err := writeProc(folder+"uid_map", fmt.Sprint(insideID, id.uid, 1)); err != nil {
		return inStep("identity", err)
	}
	return inStep("identity", writeProc(folder+"gid_map", fmt.Sprint(insideID, id.gid, 1)))
}

// assume keeps the child's capabilities: only leaving uid 0 of its own namespace would clear them, and there is none.
func (id identity) assume(s *script) {
	s.step = "identity"
	if id.privileged {
		s.add("drop the groups", syscall.SYS_SETGROUPS, 0, 0)
	}
	s.add("set the group", syscall.SYS_SETRESGID, insideID, insideID, insideID)
	s.add("set the user", syscall.SYS_SETRESUID, insideID, insideID, insideID)
}

// A new user namespace starts with empty inheritable and ambient sets, so the others are all that there is to drop.
func dropCapabilities(s *script) {
	const setNoNewPrivileges = 38
	s.step = "capabilities"
	for c := uintptr(0); c < 64; c++ {
		if _, _, errno := syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_CAPBSET_READ, c, 0); errno == syscall.EINVAL {
			break
		}
		s.add("empty the bounding set", syscall.SYS_PRCTL, syscall.PR_CAPBSET_DROP, c)
	}
	s.add("drop all", syscall.SYS_CAPSET, pin(&[2]uint32{capabilityVersion3}), pin(new([6]uint32)))
	s.add("no_new_privs", syscall.SYS_PRCTL, setNoNewPrivileges, 1)
}
