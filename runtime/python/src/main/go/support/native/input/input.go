// Package input is the module _input: the right to read standard input.
package input

import (
	"bytes"
	"io"
	"os"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

// read shows what was printed before it waits, since that may be a prompt.
func read(buffer []byte) int {
	py.FlushOutput()
	var count int
	var err error
	system.Wait(func() { count, err = os.Stdin.Read(buffer) })
	if err != io.EOF {
		system.Check(err)
	}
	return count
}

// readAll joins pieces once, since a slice that grows would leave several times the input as garbage.
func readAll([]py.V) py.V {
	var pieces [][]byte
	for room := []byte(nil); ; {
		if len(room) == 0 {
			room = make([]byte, 4096<<min(len(pieces), 8))
		}
		count := read(room)
		if count == 0 {
			return py.NewBytes(bytes.Join(pieces, nil))
		}
		pieces, room = append(pieces, room[:count]), room[count:]
	}
}

func init() {
	py.Register("_input", func(m *py.Module) {
		m.Def("read_into(buffer, /)", func(a []py.V) py.V { return py.NewInt(read(py.AsWritable(a[0]))) })
		m.Def("read_all()", readAll)
	})
}
