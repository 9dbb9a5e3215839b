// Package ucd is the module _ucd: tables of the Unicode Character Database, as tools/unicode_tables.py writes them.
package ucd

import (
	"bytes"
	"compress/flate"
	_ "embed"
	"io"

	"joulebox/python/py"
)

var (
	//go:embed properties.deflate
	properties []byte
	//go:embed names.deflate
	names []byte
)

func init() {
	py.Register("_ucd", func(m *py.Module) {
		for name, packed := range map[string][]byte{"properties": properties, "names": names} {
			m.Def(name+"()", func([]py.V) py.V {
				text, err := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
				if err != nil {
					panic(py.Errorf(py.SystemError, "the table of Unicode %s is damaged", name))
				}
				return py.NewStr(string(text))
			})
		}
	})
}
