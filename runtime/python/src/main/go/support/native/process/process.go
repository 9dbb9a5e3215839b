// Package process is the module _process: what a guest knows of itself without entering the kernel.
package process

import (
	"runtime"
	"strings"
	"syscall"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

func init() {
	py.Register("_process", func(m *py.Module) {
		m.Def("environment()", func([]py.V) py.V {
			variables := py.NewDict()
			for _, entry := range syscall.Environ() {
				name, value, _ := strings.Cut(entry, "=")
				variables.Set(py.NewBytes([]byte(name)), py.NewBytes([]byte(value)))
			}
			return variables
		})
		for name, call := range map[string]func() int{"getpid": syscall.Getpid, "getppid": syscall.Getppid, "getuid": syscall.Getuid, "getgid": syscall.Getgid} {
			m.Def(name+"()", func([]py.V) py.V { return py.NewInt(call()) })
		}
		m.Def("strerror(code, /)", func(a []py.V) py.V { return py.NewStr(system.Describe(syscall.Errno(py.AsInt(a[0])))) })
		m.Def("at_exit(function, /)", func(a []py.V) py.V {
			function := a[0]
			py.AtExit(func() { py.Call(function) })
			return nil
		})
		m.Def("_exit(status)", func(a []py.V) py.V { syscall.Exit(py.AsInt(a[0])); return nil })
		m.Set("machine", py.NewStr(map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH]))
		m.Set("O_DIRECTORY", py.NewInt(syscall.O_DIRECTORY))
		m.Set("O_NOFOLLOW", py.NewInt(syscall.O_NOFOLLOW))
	})
}
