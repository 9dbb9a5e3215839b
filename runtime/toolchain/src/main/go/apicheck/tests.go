package main

import (
	"fmt"
	"go/ast"
	"go/doc"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// testKinds lists what package testing runs, by the prefix of the function's name, with the type of its parameter.
var testKinds = []struct{ prefix, parameter string }{{"Test", "T"}, {"Benchmark", "B"}, {"Fuzz", "F"}}

// testMain is the main package of a test binary, as it is collected.
type testMain struct {
	imports []string            // declarations
	entries map[string][]string // by prefix
	custom  string              // the package's own TestMain
	deps    string              // what package testing is given
}

// addTests plans a package with its own test files, its external tests, and a main that runs both.
func (l *loader) addTests(importPath, folder string, files []*ast.File) {
	if importPath == "main" || l.library.has(importPath) || !validImportPath(importPath) {
		importPath = unnamedPackage
	}
	var internal, external []*ast.File
	for _, file := range files {
		if l.isTestFile(file) && strings.HasSuffix(file.Name.Name, "_test") {
			external = append(external, file)
		} else {
			internal = append(internal, file)
		}
	}
	main := &Package{Path: "main", Folder: folder, Language: currentLanguage}
	main.Imports = []string{"os", "reflect", "testing", "testing/internal/testdeps"}
	tests := testMain{entries: map[string][]string{}, deps: "testdeps.TestDeps{}"}
	for i, group := range [][]*ast.File{internal, external} {
		if len(group) > 0 {
			pkg := l.add(importPath+strings.Repeat("_test", i), folder, l.module.language, group)
			main.Imports = append(main.Imports, pkg.Path)
			l.collectTests(&tests, fmt.Sprint("tests", i), pkg.Path, group)
		}
	}
	if l.cover.mode != "" {
		tests.deps = l.addCounters(main)
	}
	l.generate(main, "_testmain.go", tests.source(importPath))
	l.result.Packages = append(l.result.Packages, main)
}

func (l *loader) isTestFile(file *ast.File) bool {
	return strings.HasSuffix(l.nameOf(file), "_test.go")
}

func (l *loader) collectTests(tests *testMain, alias, importPath string, files []*ast.File) {
	files = slices.DeleteFunc(slices.Clone(files), func(file *ast.File) bool { return !l.isTestFile(file) })
	importName := "_"
	qualified := func(name string) string {
		importName = alias
		return alias + "." + name
	}
	for _, file := range files {
		for _, declaration := range file.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok || function.Recv != nil {
				continue
			}
			name := function.Name.Name
			if name == "TestMain" && takes(function, "M") {
				tests.custom = qualified(name)
				continue
			}
			for _, kind := range testKinds {
				if !isTestName(name, kind.prefix) {
					continue
				}
				if !takes(function, kind.parameter) {
					l.reject(function.Pos(), "wrong signature for %s, must be: func %s(%s *testing.%s)",
						name, name, strings.ToLower(kind.parameter), kind.parameter)
				}
				tests.add(kind.prefix, "{%q, %s}", name, qualified(name))
			}
		}
		examples := doc.Examples(file)
		slices.SortFunc(examples, func(a, b *doc.Example) int { return a.Order - b.Order })
		for _, example := range examples {
			if name := "Example" + example.Name; example.Output != "" || example.EmptyOutput {
				tests.add("Example", "{%q, %s, %q, %t}", name, qualified(name), example.Output, example.Unordered)
			}
		}
	}
	tests.imports = append(tests.imports, fmt.Sprintf("import %s %q", importName, importPath))
}

func isTestName(name, prefix string) bool {
	rest, ok := strings.CutPrefix(name, prefix)
	first, _ := utf8.DecodeRuneInString(rest)
	return ok && !unicode.IsLower(first)
}

// takes tells whether a function is func(*X.typeName), however package testing was imported.
func takes(function *ast.FuncDecl, typeName string) bool {
	signature := function.Type
	if signature.Params.NumFields() != 1 || signature.Results.NumFields() != 0 || signature.TypeParams != nil {
		return false
	}
	pointer, ok := signature.Params.List[0].Type.(*ast.StarExpr)
	if !ok {
		return false
	}
	if selector, ok := pointer.X.(*ast.SelectorExpr); ok {
		return selector.Sel.Name == typeName
	}
	name, ok := pointer.X.(*ast.Ident)
	return ok && name.Name == typeName
}

func (t *testMain) add(prefix, format string, args ...any) {
	t.entries[prefix] = append(t.entries[prefix], fmt.Sprintf(format, args...))
}

func (t *testMain) source(importPath string) string {
	run := "os.Exit(m.Run())"
	if t.custom != "" {
		// A TestMain that returns leaves the result in m.
		run = t.custom + "(m)\n\tos.Exit(int(reflect.ValueOf(m).Elem().FieldByName(`exitCode`).Int()))"
	}
	list := func(prefix string) string { return strings.Join(t.entries[prefix], ", ") }
	return fmt.Sprintf(`package main

import ("os"; "reflect"; "testing"; "testing/internal/testdeps")
%s

var _ reflect.Value

func main() {
	testdeps.ImportPath = %q
	m := testing.MainStart(%s,
		[]testing.InternalTest{%s},
		[]testing.InternalBenchmark{%s},
		[]testing.InternalFuzzTarget{%s},
		[]testing.InternalExample{%s})
	%s
}
`, strings.Join(t.imports, "\n"), importPath, t.deps, list("Test"), list("Benchmark"), list("Fuzz"), list("Example"), run)
}
