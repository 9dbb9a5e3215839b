package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
)

// A goPackage is a folder of Go files.
type goPackage struct {
	Folder string   `json:"folder"` // absolute, and free of symbolic links
	Name   string   `json:"name"`   // its import path
	Files  []string `json:"files"`
}

type module struct{ folder, name string }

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

func moduleOf(folder string) module {
	for ; folder != "/"; folder = path.Dir(folder) {
		if text, err := readRegular(path.Join(folder, "go.mod"), 1<<20); err == nil {
			if match := regexp.MustCompile(`(?m)^\x{feff}?\s*module\s+"?([^\s"]+)`).FindSubmatch(text); match != nil {
				return module{folder, string(match[1])}
			}
			break
		}
	}
	return module{}
}

func initModule(directory string, args []string) (int, error) {
	name := path.Base(directory)
	if len(args) > 0 {
		name = args[0]
	}
	if len(args) > 1 || !regexp.MustCompile(`^\w[\w.~/-]*$`).MatchString(name) {
		return statusUsage, errors.New("usage: go mod init [MODULE-PATH]")
	}
	file, err := open("go.mod", syscall.O_WRONLY|syscall.O_CREAT|syscall.O_EXCL, 0o666)
	if errors.Is(err, syscall.EEXIST) {
		return 1, fmt.Errorf("%s/go.mod already exists", directory)
	} else if err != nil {
		return 1, err
	}
	defer file.Close()
	if _, err := fmt.Fprintf(file, "module %s\n\ngo 1.26\n", name); err != nil {
		return 1, err
	}
	fmt.Fprintln(os.Stderr, "go: creating new go.mod: module", name)
	return 0, nil
}
