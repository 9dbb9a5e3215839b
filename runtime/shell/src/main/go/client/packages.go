package main

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A goPackage is a folder of Go files.
type goPackage struct {
	Folder string   `json:"folder"` // absolute, and free of symbolic links
	Name   string   `json:"name"`   // its import path
	Files  []string `json:"files"`
}

// findPackages resolves each argument that names packages: a folder, an import path, or either with "/..." after it.
func findPackages(directory string, args []string) map[string][]goPackage {
	found := map[string][]goPackage{}
	here := moduleOf(directory)
	for _, arg := range append([]string{"."}, args[1:]...) {
		folder, below := strings.CutSuffix(arg, "...")
		if below && args[0] == "run" {
			continue // most likely an argument of the program
		}
		if rest, inModule := strings.CutPrefix(folder+"/", here.name+"/"); inModule && here.name != "" {
			folder = path.Join(here.folder, rest)
		} else if !path.IsAbs(folder) {
			folder = path.Join(directory, folder)
		}
		folder, err := filepath.EvalSymlinks(folder)
		if info, statErr := os.Stat(folder); err == nil && statErr == nil && info.IsDir() {
			found[arg] = packagesIn(folder, moduleOf(folder), below)
		}
	}
	return found
}

// packagesIn leaves out what the go command does: hidden folders, test data, vendored code and other modules.
func packagesIn(folder string, m module, below bool) []goPackage {
	own := goPackage{Folder: folder, Name: "command-line-arguments"}
	if m.name != "" {
		own.Name = m.name + strings.TrimPrefix(folder, m.folder)
	}
	inner := []goPackage{}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor":
		case !entry.IsDir() && strings.HasSuffix(name, ".go"):
			own.Files = append(own.Files, name)
		case entry.IsDir() && below:
			if _, err := os.Lstat(path.Join(folder, name, "go.mod")); err != nil || m.name == "" {
				child := path.Join(folder, name)
				inner = append(inner, packagesIn(child, moduleOf(child), true)...)
			}
		}
	}
	if len(own.Files) == 0 {
		return inner
	}
	return append([]goPackage{own}, inner...)
}
