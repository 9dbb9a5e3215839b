package main

import (
	"go/ast"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	noProcesses = "a guest cannot start or signal processes; do the work in Go, or run the other program from the shell"
	noNetwork   = "a guest has no network; read the data from standard input or from a file in the home"
	noProfiles  = "profiles and traces need signals and threads; use runtime/metrics, or time the code with package time"
	onlyGo      = "a guest is built from Go source alone; write this part in Go"
)

// refusedPackages also covers the packages below each entry.
var refusedPackages = map[string]string{
	"C":                "cgo runs native code, and " + onlyGo,
	"expvar":           "it serves HTTP, and a guest has no network; print the values, or use runtime/metrics",
	"log/syslog":       "a guest cannot reach the system's log; use log or log/slog, which write to standard error",
	"net":              noNetwork + " (net/url, net/netip, net/mail and net/textproto are available)",
	"os/exec":          noProcesses,
	"os/user":          "a guest has no user database; use os.UserHomeDir or os.Getuid",
	"plugin":           "a guest cannot load code; import the package instead",
	"runtime/asan":     onlyGo,
	"runtime/cgo":      onlyGo,
	"runtime/coverage": "only tests are built with coverage counters; use go test -cover in the shell",
	"runtime/msan":     onlyGo,
	"runtime/pprof":    noProfiles,
	"runtime/race":     onlyGo,
	"runtime/trace":    noProfiles,
	"syscall":          "a guest makes no raw system calls; use os, os.Interrupt for a signal, and errors.Is with fs.ErrNotExist and its kin",
	"unsafe":           "it bypasses the type system; use encoding/binary, math.Float64bits or reflect.Type's Size",
}

// offlinePackages lie below net, and need no network.
var offlinePackages = []string{"net/mail", "net/netip", "net/textproto", "net/url"}

// refusedNames are the few members of admitted packages that a guest cannot have.
var refusedNames = map[string]map[string]string{
	"crypto/tls":    {"Dial": noNetwork, "DialWithDialer": noNetwork, "Dialer": noNetwork, "Listen": noNetwork},
	"net/textproto": {"Dial": noNetwork},
	"os":            {"FindProcess": noProcesses, "StartProcess": noProcesses},
	"runtime/debug": {
		"SetCrashOutput": "a guest's crashes go to standard error; redirect that instead",
		"WriteHeapDump":  "it writes to a raw descriptor; use runtime.ReadMemStats or runtime/metrics",
	},
}

var admittedDirectives = []string{"build", "embed", "fix", "generate", "noinline"}

// foreignSources names, by extension, the files that the go command would build beside Go.
var foreignSources = map[string]string{
	".s": "assembly", ".S": "assembly", ".sx": "assembly",
	".syso": "an object file", ".o": "an object file", ".a": "an object file",
	".c": "C", ".cc": "C++", ".cpp": "C++", ".cxx": "C++", ".m": "Objective-C", ".swig": "SWIG", ".swigcxx": "SWIG",
	".f": "Fortran", ".F": "Fortran", ".for": "Fortran", ".f90": "Fortran",
}

func refusal(importPath string) (reason string, refused bool) {
	if slices.Contains(offlinePackages, importPath) {
		return "", false
	}
	for name := importPath; name != "." && name != "/"; name = path.Dir(name) {
		if reason, refused = refusedPackages[name]; refused {
			break
		}
	}
	return reason, refused
}

func (l *loader) checkDirectives(file *ast.File) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if name, _ := directive(comment); name != "" && !slices.Contains(admittedDirectives, name) {
				advice := "it changes how the toolchain builds the program; remove it"
				if name == "linkname" {
					advice = "it reaches into other packages; use their exported names"
				}
				l.reject(comment.Pos(), "directive //go:%s is not allowed: %s", name, advice)
			}
		}
	}
}

// directive splits "//go:name arguments".
func directive(comment *ast.Comment) (name, arguments string) {
	rest, ok := strings.CutPrefix(comment.Text, "//go:")
	if !ok {
		return "", ""
	}
	if end := strings.IndexAny(rest, " \t"); end >= 0 {
		return rest[:end], rest[end:]
	}
	return rest, ""
}

// checkNames finds refused names under any alias. The parser has resolved every identifier that the file itself
// declares, so one without an object is not a variable that happens to share a package's name.
func (l *loader) checkNames(file *ast.File) {
	for _, spec := range file.Imports {
		importPath := pathOf(spec)
		refused := refusedNames[importPath]
		if refused == nil {
			continue
		}
		check := func(use ast.Node, member string) {
			if reason, ok := refused[member]; ok {
				l.reject(use.Pos(), "%s.%s is not allowed: %s", path.Base(importPath), member, reason)
			}
		}
		alias := path.Base(importPath)
		if spec.Name != nil {
			alias = spec.Name.Name
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if owner, ok := selector.X.(*ast.Ident); ok && owner.Name == alias && owner.Obj == nil {
					check(selector, selector.Sel.Name)
				}
			}
			return true
		})
		if alias == "." {
			for _, name := range file.Unresolved {
				check(name, name.Name)
			}
		}
	}
}

// noteNames looks for the methods that reflection keeps linked whether or not the program wants them.
func (l *loader) noteNames(pkg *Package, file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		if identifier, ok := node.(*ast.Ident); ok {
			switch name := identifier.Name; name {
			case "ParseFiles", "ParseGlob": // See the overlay's internal/templatefiles.
				l.templateUsers[pkg] = file.Name.Name
			case "Chmod", "Chown":
				if !slices.Contains(l.result.Names, name) {
					l.result.Names = append(l.result.Names, name)
				}
			}
		}
		return true
	})
}

func pathOf(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value)
	return importPath
}
