// Package metadata is the module _metadata: the right to make links and to set modes and times.
package metadata

import (
	"syscall"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

// utimeNow asks the kernel for its own time, so that the program needs no clock.
const utimeNow = 1<<30 - 1

func init() {
	py.Register("_metadata", func(m *py.Module) {
		for name, call := range map[string]func(string, string) error{"link": syscall.Link, "symlink": syscall.Symlink} {
			m.Def(name+"(source, target, /)", func(a []py.V) py.V {
				system.Check(call(system.Path(a[0]), system.Path(a[1])), a[0], a[1])
				return nil
			})
		}
		m.Def("chmod(path, mode, /)", func(a []py.V) py.V {
			system.Check(syscall.Chmod(system.Path(a[0]), uint32(py.AsInt(a[1]))), a[0])
			return nil
		})
		m.Def("set_times(path, accessed=, modified=, /)", func(a []py.V) py.V {
			times := []syscall.Timespec{{Nsec: utimeNow}, {Nsec: utimeNow}}
			for i, given := range a[1:] {
				if given != nil {
					times[i] = syscall.NsecToTimespec(int64(py.AsInt(given)))
				}
			}
			system.Check(syscall.UtimesNano(system.Path(a[0]), times), a[0])
			return nil
		})
	})
}
