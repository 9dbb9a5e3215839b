// Package enable lets templates be parsed from files.
package enable

import (
	"internal/templatefiles"
	"os"
	"path/filepath"
)

func init() {
	templatefiles.ReadFile = os.ReadFile
	templatefiles.Glob = filepath.Glob
}
