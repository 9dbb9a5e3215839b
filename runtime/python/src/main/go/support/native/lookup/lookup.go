// Package lookup is the module _lookup: the right to look at paths and list folders.
package lookup

import (
	"syscall"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

func list(a []py.V) py.V {
	fd, err := syscall.Open(system.Folder(a[0]), syscall.O_RDONLY|syscall.O_DIRECTORY|syscall.O_CLOEXEC, 0)
	system.Check(err, a[0])
	defer syscall.Close(fd)
	found, buffer := py.NewList(), make([]byte, 16<<10)
	for {
		count, err := syscall.ReadDirent(fd, buffer)
		if system.Check(err, a[0]); count == 0 {
			return found
		}
		_, _, names := syscall.ParseDirent(buffer[:count], -1, nil)
		for _, name := range names {
			found.Items = append(found.Items, text([]byte(name)))
		}
	}
}

func text(name []byte) py.V {
	return py.CallMethod(py.NewBytes(name), "decode", py.NewStr("utf-8"), py.NewStr("surrogateescape"))
}

func init() {
	py.Register("_lookup", func(m *py.Module) {
		m.Def("status(path, follow, /)", func(a []py.V) py.V {
			var status syscall.Stat_t
			if py.Truth(a[1]) {
				system.Check(syscall.Stat(system.Path(a[0]), &status), a[0])
			} else {
				system.Check(syscall.Lstat(system.Path(a[0]), &status), a[0])
			}
			return system.Status(&status)
		})
		m.Def("list(path, /)", list)
		m.Def("working_folder()", func([]py.V) py.V {
			folder, err := syscall.Getwd()
			system.Check(err)
			return text([]byte(folder))
		})
		m.Def("link_target(path, /)", func(a []py.V) py.V {
			buffer := make([]byte, syscall.PathMax)
			count, err := syscall.Readlink(system.Path(a[0]), buffer)
			system.Check(err, a[0])
			return text(buffer[:count])
		})
	})
}
