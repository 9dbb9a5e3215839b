package main

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"syscall"
)

type mount struct {
	Target  string   `json:"target"`
	Type    string   `json:"type"`
	Content string   `json:"content,omitempty"`
	Source  string   `json:"source,omitempty"`
	Link    string   `json:"link,omitempty"`
	Flags   []string `json:"flags,omitempty"`
	Options string   `json:"options,omitempty"`
}

var mountFlags = map[string]uint64{"ro": 1, "nosuid": 2, "nodev": 4, "noexec": 8, noPseudo: 0}

// mountAttr is struct mount_attr.
type mountAttr struct{ set, clear, propagation, userNamespace uint64 }

const (
	mountAttrSize = 32
	cloneTree     = 1 | syscall.O_CLOEXEC | atRecursive // for open_tree
)

func isBelow(p, folder string) bool {
	return p != folder && strings.HasPrefix(p, strings.TrimSuffix(folder, "/")+"/")
}

func checkMounts(mounts []mount) error {
	if len(mounts) == 0 || mounts[0].Target != "/" || mounts[0].Type != "tmpfs" && mounts[0].Type != "bind" {
		return errors.New("the first mount must be a tmpfs or a bind at /")
	}
	for i, m := range mounts {
		if err := checkPath("the mount target", m.Target); err != nil {
			return err
		}
		if err := m.check(mounts[:i]); err != nil {
			return fmt.Errorf("mount %s: %w", m.Target, err)
		}
	}
	return nil
}

func (m *mount) check(earlier []mount) error {
	isBind := m.Type == "bind"
	switch {
	case !isBind && m.Type != "symlink" && m.Type != "tmpfs" && m.Type != "proc":
		return fmt.Errorf("cannot mount the type %q", m.Type)
	case isBind != (m.Content != "" || m.Source != ""):
		return errors.New("a bind, and nothing else, has a content or a source")
	case (m.Type == "symlink") != (m.Link != ""):
		return errors.New("a symlink, and nothing else, has a link")
	case m.Type == "symlink" && len(m.Flags) > 0, (isBind || m.Type == "symlink") && m.Options != "":
		return fmt.Errorf("a %s cannot take these flags or options", m.Type)
	case slices.Contains(m.Flags, noPseudo) && (!isBind || strings.HasPrefix(m.Content, "device:")):
		return errors.New("only a bind of files can be nopseudo")
	case slices.ContainsFunc(earlier, func(e mount) bool { return e.Target == m.Target || isBelow(e.Target, m.Target) }):
		return errors.New("it would cover an earlier mount")
	}
	if outer := enclosing(earlier, m.Target); outer != nil && outer.Type != "tmpfs" && (outer.Type == "symlink" || m.Type == "symlink") {
		return fmt.Errorf("it cannot lie below the %s %s", outer.Type, outer.Target)
	}
	_, err := bits(mountFlags, "mount flag", m.Flags)
	return err
}

// enclosing returns the innermost of the mounts that target lies below.
func enclosing(mounts []mount, target string) *mount {
	for i := len(mounts) - 1; i >= 0; i-- {
		if isBelow(target, mounts[i].Target) {
			return &mounts[i]
		}
	}
	return nil
}

// buildRoot puts the new root on top of "/" and makes it the working directory, so that relative paths name the sandbox.
func buildRoot(s *script, mounts []mount, binds []*bind) {
	const fromDescriptor, toDescriptor = 0x04, 0x40
	s.step = "mounts"
	s.add("stop propagation", syscall.SYS_MOUNT, 0, "/", 0, syscall.MS_REC|syscall.MS_PRIVATE)
	made := map[string]bool{"/": true}
	trees := make([]*uintptr, len(mounts))
	for i := range mounts {
		m := &mounts[i]
		isFolder := true
		switch m.Type {
		case "bind":
			trees[i], isFolder, binds = binds[0].tree, binds[0].is(syscall.S_IFDIR), binds[1:]
		case "tmpfs", "proc":
			trees[i] = newFilesystem(s, m)
		}
		// Nothing is ever created in the host's files: below a bind, the mount point has to exist.
		if outer := enclosing(mounts[:i], m.Target); outer != nil && outer.Type == "tmpfs" {
			createTarget(s, m, isFolder, made)
		}
		if i == 0 {
			s.add("attach /", sysMoveMount, trees[i], "", atFdcwd, "/", fromDescriptor)
			s.add("enter /", syscall.SYS_FCHDIR, trees[i])
		} else if m.Type != "symlink" {
			point := openPlainPath(s, m.Target, "."+m.Target).result
			s.add("attach "+m.Target, sysMoveMount, trees[i], "", point, "", fromDescriptor|toDescriptor)
			s.add("close "+m.Target, syscall.SYS_CLOSE, point)
		}
		if m.Type == "bind" { // with all that the host has mounted below it
			setFlags(s, m, trees[i], atRecursive)
		}
	}
	for i := range mounts { // last, since a read-only tmpfs takes no mount point
		if m := &mounts[i]; m.Type == "tmpfs" || m.Type == "proc" {
			setFlags(s, m, trees[i], 0)
		}
	}
	s.add("pivot_root", syscall.SYS_PIVOT_ROOT, ".", ".")
	s.add("detach the host's root", syscall.SYS_UMOUNT2, ".", syscall.MNT_DETACH)
}

func newFilesystem(s *script, m *mount) *uintptr {
	const closeOnExec, setFlag, setString, create = 1, 0, 1, 6
	name := m.Type + " at " + m.Target
	context := s.add("open "+name, sysFsopen, m.Type, closeOnExec).result
	if m.Type == "tmpfs" {
		s.add("set the mode of "+name, sysFsconfig, context, setString, "mode", "755")
	}
	for option := range strings.SplitSeq(m.Options, ",") {
		if key, value, hasValue := strings.Cut(option, "="); hasValue {
			s.add(option+" for "+name, sysFsconfig, context, setString, key, value)
		} else if key != "" {
			s.add(option+" for "+name, sysFsconfig, context, setFlag, key)
		}
	}
	s.add("create "+name, sysFsconfig, context, create)
	return s.add("mount "+name, sysFsmount, context, closeOnExec).result
}

func createTarget(s *script, m *mount, isFolder bool, made map[string]bool) {
	var mkdir func(string)
	mkdir = func(folder string) {
		if !made[folder] {
			made[folder] = true
			mkdir(path.Dir(folder))
			s.add("create "+folder, syscall.SYS_MKDIRAT, atFdcwd, "."+folder, 0o755)
		}
	}
	mkdir(path.Dir(m.Target))
	switch {
	case m.Type == "symlink":
		s.add("create "+m.Target, syscall.SYS_SYMLINKAT, m.Link, atFdcwd, "."+m.Target)
	case isFolder:
		mkdir(m.Target)
	default:
		s.add("create "+m.Target, syscall.SYS_MKNODAT, atFdcwd, "."+m.Target, syscall.S_IFREG|0o444)
	}
}

// setFlags also makes the mount private, so that nothing that the host mounts later appears in it without them.
func setFlags(s *script, m *mount, tree *uintptr, recursive int) {
	flags, _ := bits(mountFlags, "mount flag", m.Flags)
	attr := &mountAttr{set: flags, propagation: syscall.MS_PRIVATE}
	s.add("set the flags of "+m.Target, sysMountSetattr, tree, "", atEmptyPath|recursive, pin(attr), mountAttrSize)
}

// openPlainPath opens a path in which nothing is a symbolic link.
func openPlainPath(s *script, shown, p string) *scriptCall {
	how := &[3]uint64{oPath | syscall.O_CLOEXEC, 0, resolveNoSymlinks}
	return s.add("open "+shown, sysOpenat2, atFdcwd, p, pin(how), len(how)*8)
}
