// Package umask is the module _umask. A guest can neither read nor set the kernel's mask, so it keeps one of its own.
package umask

import (
	"syscall"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

const usual = 0o022

var mask uint32 = usual

// create leaves the kernel's mask in force, unless the program asked for more than the usual one gives. So a program
// that only reads its mask and sets it back never opens up the files of a user whose own is stricter.
func create(path string, mode uint32, makeIt func(mode uint32) error) error {
	var status syscall.Stat_t
	widens := mask&usual != usual && syscall.Stat(path, &status) == syscall.ENOENT
	if err := makeIt(mode &^ mask); err != nil || !widens {
		return err
	}
	return syscall.Chmod(path, mode&^mask)
}

func init() {
	py.Register("_umask", func(m *py.Module) {
		system.Create = create
		m.Def("swap(mask, /)", func(a []py.V) py.V {
			before := mask
			mask = uint32(py.AsInt(a[0])) & 0o777
			return py.NewInt(int(before))
		})
	})
}
