// Package input is the module _input: the right to read standard input.
package input

import (
	"io"
	"os"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

// readInto shows what was printed before it waits, since that may be a prompt.
func readInto(a []py.V) py.V {
	py.FlushOutput()
	count, err := os.Stdin.Read(py.AsWritable(a[0]))
	if err != io.EOF {
		system.Check(err)
	}
	return py.NewInt(count)
}

func init() {
	py.Register("_input", func(m *py.Module) { m.Def("read_into(buffer, /)", readInto) })
}
