package main

import (
	"go/build"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A goPackage is a folder of Go files.
type goPackage struct {
	Folder string   `json:"folder"` // absolute, and free of symbolic links
	Name   string   `json:"name"`   // its import path
	Files  []string `json:"files"`
	Tests  bool     `json:"tests"` // the build constraints select a test file
}

// findPackages resolves each argument that names packages: a folder, an import path, or either with "/..." after it.
func findPackages(directory string, args []string) map[string][]goPackage {
	found := map[string][]goPackage{}
	here := moduleOf(directory)
	context := build.Default
	context.CgoEnabled, context.BuildTags = false, append(listed("tags", args), "purego", "joulebox")
	context.OpenFile = func(name string) (io.ReadCloser, error) { return openRegular(name) }
	for _, arg := range slices.Concat([]string{"."}, args[1:], listed("coverpkg", args)) {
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
			found[arg] = packagesIn(&context, folder, moduleOf(folder), below)
		}
	}
	return found
}

// listed returns the items of a flag's value, which commas or spaces separate.
func listed(flag string, args []string) (items []string) {
	for i, arg := range args {
		name, value, attached := strings.Cut(arg, "=")
		if name == "-"+flag || name == "--"+flag {
			if !attached && i+1 < len(args) {
				value = args[i+1]
			}
			items = strings.Fields(strings.ReplaceAll(value, ",", " "))
		}
	}
	return items
}

// packagesIn leaves out what the go command does: hidden folders, test data, vendored code, other modules, and from a
// pattern, folders in which the build constraints select nothing.
func packagesIn(context *build.Context, folder string, m module, below bool) []goPackage {
	own := goPackage{Folder: folder, Name: "command-line-arguments"}
	if m.name != "" {
		own.Name = m.name + strings.TrimPrefix(folder, m.folder)
	}
	inner, selected := []goPackage{}, false
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor":
		case !entry.IsDir() && strings.HasSuffix(name, ".go"):
			own.Files = append(own.Files, name)
			// A file that cannot be read is for the build to report.
			if matches, err := context.MatchFile(folder, name); matches || err != nil {
				selected, own.Tests = true, own.Tests || strings.HasSuffix(name, "_test.go")
			}
		case entry.IsDir() && below:
			if _, err := os.Lstat(path.Join(folder, name, "go.mod")); err != nil || m.name == "" {
				child := path.Join(folder, name)
				inner = append(inner, packagesIn(context, child, moduleOf(child), true)...)
			}
		}
	}
	if len(own.Files) == 0 || below && !selected {
		return inner
	}
	return append([]goPackage{own}, inner...)
}
