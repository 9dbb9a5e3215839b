package main

import (
	"fmt"
	"go/token"
	"go/version"
	"path"
	"regexp"
	"strconv"
	"strings"
)

const (
	currentMinor    = 26
	currentLanguage = "go1.26"
	// The go command's assumption for a module that names no version.
	unstatedLanguage = "go1.16"
)

// module is a folder of packages. A program without go.mod has one whose path is "".
type module struct {
	path, folder, language string

	settings []string           // of go.mod's godebug lines
	local    map[string]string  // module path to folder, from go.mod's replace lines
	vendored map[string]*module // by module path
}

// findModule reads the go.mod that is nearest above a folder.
func (l *loader) findModule(folder string) *module {
	for candidate := folder; ; candidate = path.Dir(candidate) {
		if exists(path.Join(candidate, "go.mod")) {
			found := l.readModule(candidate)
			l.readVendorList(found)
			return found
		}
		if candidate == "." {
			return &module{folder: folder, language: currentLanguage}
		}
	}
}

func (l *loader) readModule(folder string) *module {
	name := path.Join(folder, "go.mod")
	m := &module{folder: folder, language: unstatedLanguage, local: map[string]string{}}
	text, err := l.reader.text(name)
	if err != nil {
		l.report.about(name, "%v", err)
		return m
	}
	block := ""
	for i, line := range strings.Split(string(text), "\n") {
		line, _, _ = strings.Cut(line, "//")
		words := strings.Fields(strings.NewReplacer("(", " ( ", `"`, "", "`", "").Replace(line))
		switch {
		case len(words) == 0:
		case words[0] == ")":
			block = ""
		case len(words) == 2 && words[1] == "(":
			block = words[0]
		default:
			if block != "" {
				words = append([]string{block}, words...)
			}
			if err := m.apply(words[0], words[1:]); err != nil {
				l.report.at(token.Position{Filename: name, Line: i + 1, Column: 1}, "%v", err)
			}
		}
	}
	if m.path == "" && !l.report.failed() {
		l.report.about(name, "no module line; begin the file with one such as: module example.com/app")
	}
	return m
}

var setting = regexp.MustCompile(`^\w+=[\w.]+$`)

// apply takes in one line of go.mod.
func (m *module) apply(verb string, words []string) error {
	argument := strings.Join(words, " ")
	switch verb {
	case "module":
		if !validImportPath(argument) {
			return fmt.Errorf("malformed module path %q", argument)
		}
		m.path = argument
	case "go":
		if !version.IsValid("go" + argument) {
			return fmt.Errorf("invalid go version %q: must match format 1.23.0", argument)
		}
		if m.language = version.Lang("go" + argument); version.Compare(m.language, currentLanguage) > 0 {
			return fmt.Errorf("the module requires go %s, and guests are built with Go 1.%d", argument, currentMinor)
		}
	case "toolchain":
		// The go command writes this line by itself, and one that Go 1.26 satisfies asks for nothing.
		satisfied := version.IsValid(argument) && !strings.Contains(argument, "-") &&
			version.Compare(version.Lang(argument), currentLanguage) <= 0
		if argument != "default" && !satisfied {
			return fmt.Errorf("toolchain %s is not allowed: guests are built with Joulebox's Go 1.%d; remove the line",
				argument, currentMinor)
		}
	case "godebug":
		if !setting.MatchString(argument) {
			return fmt.Errorf("usage: godebug key=value")
		}
		m.settings = append(m.settings, argument)
	case "replace":
		if n := len(words); n >= 3 && words[n-2] == "=>" && strings.HasPrefix(words[n-1], ".") {
			m.local[words[0]] = path.Join(m.folder, words[n-1])
		}
	case "require", "exclude", "retract", "tool", "ignore":
	default:
		return fmt.Errorf("unknown directive: %s", verb)
	}
	return nil
}

// readVendorList learns each vendored module's language version from vendor/modules.txt.
func (l *loader) readVendorList(m *module) {
	m.vendored = map[string]*module{}
	text, _ := l.reader.text(path.Join(m.folder, "vendor/modules.txt"))
	current := &module{}
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		if len(words) >= 2 && words[0] == "#" && m.vendored[words[1]] == nil {
			current = &module{path: words[1], language: unstatedLanguage}
			m.vendored[current.path] = current
		} else if n := len(words); n >= 3 && words[0] == "##" && words[n-2] == "go" {
			if version.IsValid("go" + words[n-1]) {
				current.language = version.Lang("go" + words[n-1])
			}
		}
	}
}

// locate finds the folder and the language version of a package that the program brings with it.
func (l *loader) locate(importPath string) (folder, language string, err error) {
	m := l.module
	first, _, _ := strings.Cut(importPath, "/")
	remote := strings.Contains(first, ".")
	if m.path == "" && remote {
		return "", "", fmt.Errorf("package %s is not in std, and builds have no network; use the standard library, "+
			"or bring its source in a module with a go.mod", importPath)
	} else if m.path == "" {
		return "", "", fmt.Errorf("package %s is not in std; a program of several packages needs a go.mod", importPath)
	}
	if folder, ok := m.folderOf(importPath); ok {
		return folder, m.language, nil
	}
	if folder := path.Join(m.folder, "vendor", importPath); isFolder(folder) {
		if owner, ok := longestPrefix(m.vendored, importPath); ok {
			return folder, m.vendored[owner].language, nil
		}
		return folder, m.language, nil
	}
	if owner, ok := longestPrefix(m.local, importPath); ok && !within(m.local[owner], "..") {
		replacement := l.readModule(m.local[owner])
		replacement.path = owner
		if folder, ok := replacement.folderOf(importPath); ok {
			return folder, replacement.language, nil
		}
	}
	if within(importPath, m.path) || !remote {
		return "", "", fmt.Errorf("package %s is not in std, nor in module %s", importPath, m.path)
	}
	return "", "", fmt.Errorf("package %s is not vendored, and builds have no network; use the standard library, "+
		"or run go mod vendor outside Joulebox", importPath)
}

// folderOf leaves out the folders that belong to a nested module.
func (m *module) folderOf(importPath string) (string, bool) {
	if !within(importPath, m.path) {
		return "", false
	}
	folder := path.Join(m.folder, strings.TrimPrefix(importPath, m.path))
	for inner := folder; inner != m.folder; inner = path.Dir(inner) {
		if exists(path.Join(inner, "go.mod")) {
			return "", false
		}
	}
	return folder, isFolder(folder)
}

// importPathOf is the inverse of folderOf.
func (m *module) importPathOf(folder string) string {
	if folder == m.folder {
		return m.path
	}
	return m.path + "/" + strings.TrimPrefix(folder, m.folder+"/")
}

// godebug gives the program's default settings.
func (m *module) godebug(l *library) string {
	language, explicit := m.language, []string{}
	for _, s := range m.settings {
		if value, ok := strings.CutPrefix(s, "default="); ok {
			language = version.Lang(value)
		} else {
			explicit = append(explicit, s)
		}
	}
	minor, _ := strconv.Atoi(strings.TrimPrefix(language, "go1."))
	return strings.Join(append(l.oldDefaults(minor), explicit...), ",")
}

func longestPrefix[V any](modules map[string]V, importPath string) (string, bool) {
	for name := importPath; name != "."; name = path.Dir(name) {
		if _, ok := modules[name]; ok {
			return name, true
		}
	}
	return "", false
}

var pathElement = regexp.MustCompile(`^[\w~][\w.~+-]*$`)

func validImportPath(importPath string) bool {
	for element := range strings.SplitSeq(importPath, "/") {
		if !pathElement.MatchString(element) {
			return false
		}
	}
	return true
}
