// Package zones is the module _zones: the IANA time zone database, in the copy that comes with Go.
package zones

import (
	"embed"
	"encoding/binary"
	"iter"

	"joulebox/python/py"
)

//go:embed data
var data embed.FS

// zones walks the archive, whose members are stored as they are. Go's zip reader would link the clock and the files.
func zones() iter.Seq2[string, []byte] {
	const header, signature = 30, "PK\x03\x04"
	rest, _ := data.ReadFile("data/zoneinfo.zip")
	return func(yield func(string, []byte) bool) {
		for len(rest) > header && string(rest[:4]) == signature {
			nameEnd := header + int(binary.LittleEndian.Uint16(rest[26:]))
			start := nameEnd + int(binary.LittleEndian.Uint16(rest[28:]))
			end := start + int(binary.LittleEndian.Uint32(rest[18:]))
			if !yield(string(rest[header:nameEnd]), rest[start:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

func init() {
	py.Register("_zones", func(m *py.Module) {
		all := py.NewDict()
		for name, content := range zones() {
			all.SetStr(name, py.NewBytes(content))
		}
		m.Set("ZONES", all)
	})
}
