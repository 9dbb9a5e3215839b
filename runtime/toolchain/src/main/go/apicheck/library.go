package main

import (
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// library is what a program can import without bringing the source.
type library struct {
	standard map[string]bool
	support  string // a module path, or ""
	settings string // the source of internal/godebugs' table
}

func readLibrary(folder, support string) (*library, error) {
	names, err := os.ReadFile(path.Join(folder, "packages.txt"))
	if err != nil {
		return nil, err
	}
	settings, err := os.ReadFile(path.Join(folder, "godebugs.txt"))
	l := &library{standard: map[string]bool{}, support: support, settings: string(settings)}
	for name := range strings.FieldsSeq(string(names)) {
		l.standard[name] = true
	}
	return l, err
}

func (l *library) has(importPath string) bool {
	return l.standard[importPath] || l.support != "" && within(importPath, l.support)
}

// oldDefaults gives the GODEBUG settings that keep the behaviour of an earlier Go, as the go command does.
func (l *library) oldDefaults(minor int) []string {
	if minor >= currentMinor {
		return nil
	}
	var settings []string
	row := regexp.MustCompile(`Name: "(\w+)".*Changed: (\d+), Old: "(\w*)"`)
	for _, match := range row.FindAllStringSubmatch(l.settings, -1) {
		// The old timers only fire if the goroutine that polls them is preempted, and a lone one never is.
		if changed, _ := strconv.Atoi(match[2]); changed > max(minor, 20) && match[1] != "asynctimerchan" {
			settings = append(settings, match[1]+"="+match[3])
		}
	}
	return settings
}

// within tells whether a slash-separated name is parent or lies below it.
func within(name, parent string) bool {
	return parent == "." || name == parent || strings.HasPrefix(name, parent+"/")
}
