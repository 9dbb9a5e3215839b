package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

type module struct{ folder, name string }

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

// printModule answers "go list -m".
func printModule(directory string) (int, error) {
	m := moduleOf(directory)
	if m.name == "" {
		return 1, errors.New("go.mod file not found in current directory or any parent directory; see 'go mod init'")
	}
	fmt.Println(m.name)
	return 0, nil
}

// printSettings answers "go env". As in Go, a name that is not set is an empty line.
func printSettings(directory string, names []string) (int, error) {
	settings := map[string]string{
		"CGO_ENABLED": "0", "GOARCH": runtime.GOARCH, "GOMOD": os.DevNull, "GOOS": runtime.GOOS,
		"GOPROXY": "off", "GOTOOLCHAIN": "local", "GOVERSION": runtime.Version(), "GOWORK": "off",
	}
	if m := moduleOf(directory); m.name != "" {
		settings["GOMOD"] = path.Join(m.folder, "go.mod")
	}
	if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "-") }) {
		return statusUsage, errors.New("usage: go env [NAME...]; the settings cannot be changed here")
	}
	for _, name := range names {
		fmt.Println(settings[name])
	}
	if len(names) == 0 {
		for _, name := range slices.Sorted(maps.Keys(settings)) {
			fmt.Printf("%s='%s'\n", name, strings.ReplaceAll(settings[name], "'", `'\''`))
		}
	}
	return 0, nil
}
