// Package tree is the module _tree: the right to make, move, remove and enter folders and their entries.
package tree

import (
	"syscall"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

func init() {
	py.Register("_tree", func(m *py.Module) {
		for name, call := range map[string]func(string) error{"unlink": syscall.Unlink, "rmdir": syscall.Rmdir} {
			m.Def(name+"(path, /)", func(a []py.V) py.V { system.Check(call(system.Path(a[0])), a[0]); return nil })
		}
		m.Def("chdir(path, /)", func(a []py.V) py.V {
			system.Check(syscall.Chdir(system.Path(a[0])), a[0])
			py.ChangedDirectory(system.Path(a[0]))
			return nil
		})
		m.Def("mkdir(path, mode, /)", func(a []py.V) py.V {
			path := system.Path(a[0])
			system.Check(system.Create(path, uint32(py.AsInt(a[1])), func(mode uint32) error { return syscall.Mkdir(path, mode) }), a[0])
			return nil
		})
		m.Def("rename(source, target, /)", func(a []py.V) py.V {
			system.Check(syscall.Rename(system.Path(a[0]), system.Path(a[1])), a[0], a[1])
			return nil
		})
	})
}
