package main

import (
	"path"
	"slices"
	"strings"
	"syscall"
)

// A bind is the host's side of a bind mount.
type bind struct {
	*mount
	hostPath string
	stat     syscall.Stat_t
	tree     *uintptr // a descriptor of its detached copy, once the launcher or the child has made one
}

func (b *bind) is(kind uint32) bool { return b.stat.Mode&syscall.S_IFMT == kind }

func findBinds(mounts []mount, contents map[string]string) (binds []*bind, err error) {
	for i := range mounts {
		if mounts[i].Type == "bind" {
			b, err := findBind(&mounts[i], contents)
			if err != nil {
				return nil, err
			}
			binds = append(binds, b)
		}
	}
	return binds, nil
}

// A content such as "device:/dev/null" tells the analyzer that the mount is that node and nothing else, so neither the
// bundle's source nor the request may put anything in its place.
func findBind(m *mount, contents map[string]string) (*bind, error) {
	paths := []string{m.Source, contents[m.Content]}
	node, isDevice := strings.CutPrefix(m.Content, "device:")
	if isDevice {
		paths = append(paths, node)
	}
	paths = slices.Compact(slices.DeleteFunc(paths, func(p string) bool { return p == "" }))
	switch {
	case len(paths) > 1:
		return nil, stepErrorf("request", "%q cannot be both %s and %s", m.Content, paths[0], paths[1])
	case len(paths) == 0 || !path.IsAbs(paths[0]):
		return nil, stepErrorf("request", "the mount %s needs an absolute host path for %q", m.Target, m.Content)
	}
	b := &bind{mount: m, hostPath: paths[0]}
	if err := syscall.Stat(b.hostPath, &b.stat); err != nil {
		return nil, stepErrorf("mounts", "%s: %w", b.hostPath, err)
	}
	if isDevice && !b.is(syscall.S_IFCHR) && !b.is(syscall.S_IFBLK) {
		return nil, stepErrorf("mounts", "%s is not a device", b.hostPath)
	}
	return b, nil
}

// openBinds resolves host paths, while the child still has the caller's ids and sees the host's root.
func openBinds(s *script, binds []*bind) {
	s.step = "mounts"
	for _, b := range binds {
		if b.tree == nil {
			b.tree = s.add("open "+b.hostPath, sysOpenTree, atFdcwd, b.hostPath, cloneTree).result
		}
	}
}
