// Package input is the module _input: the right to read standard input.
package input

import (
	"os"

	"joulebox/python/internal/system"
	"joulebox/python/py"
)

type reader struct{}

// Read shows what was printed before it waits, since that may be a prompt.
func (reader) Read(buffer []byte) (int, error) {
	py.FlushOutput()
	return os.Stdin.Read(buffer)
}

func init() {
	py.Register("_input", func(m *py.Module) { m.Set("device", &system.Device{Reader: reader{}}) })
}
