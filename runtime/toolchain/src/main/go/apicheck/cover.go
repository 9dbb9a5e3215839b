package main

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"
)

// A coverage says which statements a test binary counts.
type coverage struct {
	mode    string
	folders []string
}

// addCounters marks the files that Go's cover is to give counters, and adds to main the code that reports them. It
// returns the expression that hands that code to package testing.
func (l *loader) addCounters(main *Package) string {
	var imports, files strings.Builder
	for i, pkg := range l.result.Packages {
		if !slices.Contains(l.cover.folders, pkg.Folder) {
			continue
		}
		counters := map[string]string{}
		for _, name := range pkg.Files {
			if !strings.HasSuffix(name, "_test.go") && !strings.HasPrefix(path.Base(name), "_") {
				// It is exported, so it must differ from every other that an import with a dot can bring.
				sum := sha256.Sum256([]byte(name))
				counters[name] = fmt.Sprintf("GoCover_%x", sum[:8])
				fmt.Fprintf(&files, "\t{%q, %[2]s.Count[:], %[2]s.Pos[:], %[2]s.NumStmt[:]},\n", name, fmt.Sprint("counted", i, ".", counters[name]))
			}
		}
		if len(counters) > 0 {
			pkg.Counters, pkg.CoverMode = counters, l.cover.mode
			fmt.Fprintf(&imports, "import counted%d %q\n", i, pkg.Path)
			main.addImport(pkg.Path)
			if l.cover.mode == "atomic" {
				pkg.addImport("sync/atomic")
			}
		}
	}
	main.addImport("fmt")
	l.generate(main, "_testcover.go", fmt.Sprintf(coverSource, &imports, &files, l.cover.mode))
	return "counting{}"
}

func (p *Package) addImport(importPath string) {
	if !slices.Contains(p.Imports, importPath) {
		p.Imports = append(p.Imports, importPath)
	}
}

// The lines that it prints are described at GoSource.withCoverage.
const coverSource = `package main

import ("fmt"; "os"; "testing/internal/testdeps")
%s
var counted = []struct { name string; counts, places []uint32; statements []uint16 }{
%s}

// A test may replace os.Stdout.
var stdout = os.Stdout

type counting struct{ testdeps.TestDeps }

func (counting) InitRuntimeCoverage() (string, func(string, string) (string, error), func() float64) {
	return %q, report, share
}

func report(string, string) (string, error) {
	text := []byte("\x16cover \n")
	for _, file := range counted {
		for i, count := range file.counts {
			at := file.places[3*i:]
			text = fmt.Appendf(text, "\x16cover %%s:%%d.%%d,%%d.%%d %%d %%d\n",
				file.name, at[0], at[2]&0xffff, at[1], at[2]>>16, file.statements[i], count)
		}
	}
	_, err := stdout.Write(text)
	return "cannot report the coverage", err
}

func share() float64 {
	var ran, all float64
	for _, file := range counted {
		for i, count := range file.counts {
			all += float64(file.statements[i])
			ran += float64(file.statements[i]) * float64(min(count, 1))
		}
	}
	return ran / max(all, 1)
}
`
