package main

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"path"
	"slices"
	"strings"
)

// unnamedPackage is the go command's import path for files outside any module.
const unnamedPackage = "command-line-arguments"

type loader struct {
	library   *library
	module    *module
	context   build.Context
	reader    reader
	positions *token.FileSet
	report    report
	cover     coverage

	result   Plan
	unparsed *Plan // set by the first syntax error

	loaded  map[string]bool
	loading []string // the chain of imports that led here

	templateUsers map[*Package]string // to the package's name
}

func newLoader(arch string, tags []string, library *library) *loader {
	l := &loader{
		library:       library,
		context:       build.Default,
		reader:        reader{seen: map[string][]byte{}},
		positions:     token.NewFileSet(),
		result:        Plan{Files: map[string][]byte{}},
		loaded:        map[string]bool{},
		templateUsers: map[*Package]string{},
	}
	l.context.GOOS, l.context.GOARCH, l.context.CgoEnabled = "linux", arch, false
	// purego is the convention by which libraries offer a version without assembly or unsafe.
	l.context.BuildTags = append(tags, "purego", "joulebox")
	l.context.ToolTags = slices.DeleteFunc(slices.Clone(l.context.ToolTags), func(tag string) bool {
		return !strings.HasPrefix(tag, "goexperiment.")
	})
	l.context.ToolTags = append(l.context.ToolTags, map[string]string{"amd64": "amd64.v1", "arm64": "arm64.v8.0"}[arch])
	l.context.OpenFile = func(name string) (io.ReadCloser, error) {
		text, err := l.reader.text(name)
		return io.NopCloser(bytes.NewReader(text)), err
	}
	return l
}

// plan loads a folder, or files that are taken whatever their build constraints say, as go run takes them.
func (l *loader) plan(targets []string, test bool) *Plan {
	folder, names := targets[0], []string(nil)
	if isFolder(folder) {
		names = l.sourcesIn(folder, test)
	} else {
		folder, names = path.Dir(folder), targets
	}
	l.module = l.findModule(folder)
	l.result.GODEBUG = l.module.godebug(l.library)
	if len(names) == 0 && !l.report.failed() {
		l.report.about(folder, "no Go files to build; name the folder of a package, or a .go file")
	}
	files := l.parse(folder, names)
	if files != nil && !l.report.failed() {
		importPath := unnamedPackage
		if l.module.path != "" {
			importPath = l.module.importPathOf(folder)
		}
		if test {
			l.addTests(importPath, folder, files)
		} else if name := files[0].Name; name.Name != "main" {
			l.reject(name.Pos(), "package %s is not a main package; a program begins with package main", name.Name)
		} else {
			l.add(importPath, folder, l.module.language, files).Path = "main"
		}
	}
	if l.unparsed != nil {
		return l.unparsed
	}
	l.enableTemplateFiles()
	return &l.result
}

// sourcesIn lists the Go files that the build constraints select, and rejects any other source that they select.
func (l *loader) sourcesIn(folder string, test bool) (names []string) {
	entries, err := top.ReadDir(folder)
	if err != nil {
		l.report.about(folder, "%v", explain(folder, err))
	}
	for _, entry := range entries {
		name, extension := path.Join(folder, entry.Name()), path.Ext(entry.Name())
		kind, foreign := foreignSources[extension]
		if entry.IsDir() || extension != ".go" && !foreign || !test && strings.HasSuffix(name, "_test.go") {
			continue
		}
		// An error is a file that cannot be read or parsed: reading it again reports that better.
		selected, err := l.context.MatchFile(folder, entry.Name())
		switch {
		case !selected && err == nil && extension != ".o" && extension != ".a":
		case foreign:
			l.report.at(token.Position{Filename: name, Line: 1, Column: 1}, "%s is not allowed: %s", kind, onlyGo)
		default:
			names = append(names, name)
		}
	}
	return names
}

// parse returns nil if a file cannot be read or parsed.
func (l *loader) parse(folder string, names []string) (files []*ast.File) {
	for _, name := range names {
		text, err := l.reader.text(name)
		if err != nil {
			l.report.about(name, "%v", err)
			return nil
		}
		l.result.Files[name] = text
		file, err := parser.ParseFile(l.positions, name, text, parser.ParseComments)
		if err != nil {
			if l.unparsed == nil {
				only := &Package{Path: "main", Folder: folder, Language: currentLanguage, Files: []string{name}}
				l.unparsed = &Plan{Packages: []*Package{only}, Files: map[string][]byte{name: text}, SyntaxError: err.Error()}
			}
			return nil
		}
		files = append(files, file)
	}
	return files
}

// add checks a package and plans it, after all that it imports.
func (l *loader) add(importPath, folder, language string, files []*ast.File) *Package {
	l.loading = append(l.loading, importPath)
	defer func() { l.loading = l.loading[:len(l.loading)-1] }()

	pkg := &Package{Path: importPath, Folder: folder, Language: language}
	for _, file := range files {
		if name := files[0].Name.Name; file.Name.Name != name {
			l.reject(file.Name.Pos(), "found packages %s (%s) and %s in one folder",
				name, path.Base(l.nameOf(files[0])), file.Name.Name)
		}
		pkg.Files = append(pkg.Files, l.nameOf(file))
		l.checkDirectives(file)
		l.checkNames(file)
		l.embed(pkg, file)
		l.noteNames(pkg, file)
		for _, spec := range file.Imports {
			l.follow(importPath, spec)
			pkg.Imports = append(pkg.Imports, pathOf(spec))
		}
	}
	slices.Sort(pkg.Imports)
	pkg.Imports = slices.Compact(pkg.Imports)
	l.loaded[importPath] = true
	l.result.Packages = append(l.result.Packages, pkg)
	return pkg
}

// follow checks one import, and loads the package if the program brings it.
func (l *loader) follow(importer string, spec *ast.ImportSpec) {
	importPath, at := pathOf(spec), spec.Path.Pos()
	inLibrary := l.library.has(importPath)
	reason, refused := refusal(importPath)
	switch {
	case refused && (inLibrary || refusedPackages[importPath] != ""):
		l.reject(at, "import %q is not allowed: %s", importPath, reason)
	case strings.HasPrefix(importPath, "."):
		l.reject(at, "%q is relative, but relative import paths are not supported in module mode", importPath)
	case !validImportPath(importPath):
		l.reject(at, "invalid import path: %q", importPath)
	case !visible(importPath, importer, inLibrary):
		l.reject(at, "use of internal package %s not allowed", importPath)
	case inLibrary || l.loaded[importPath]:
	case slices.Contains(l.loading, importPath):
		l.reject(at, "import cycle not allowed: %s imports %s", strings.Join(l.loading, " imports "), importPath)
	case len(l.loaded)+len(l.loading) >= maxPackages:
		l.reject(at, "the program has more than %d packages", maxPackages)
	default:
		l.load(importPath, at)
	}
}

func (l *loader) load(importPath string, at token.Pos) {
	folder, language, err := l.locate(importPath)
	if err != nil {
		l.reject(at, "%v", err)
		return
	}
	names := l.sourcesIn(folder, false)
	files := l.parse(folder, names)
	switch {
	case len(names) == 0:
		l.reject(at, "package %s has no Go files for linux/%s without cgo", importPath, l.context.GOARCH)
	case files == nil:
	case files[0].Name.Name == "main" || importPath == "main":
		l.reject(at, "import %q is a program, not an importable package", importPath)
	default:
		l.add(importPath, folder, language, files)
	}
}

// visible applies Go's rule for internal packages. No program is inside the library.
func visible(importPath, importer string, inLibrary bool) bool {
	internal := strings.LastIndex("/"+importPath+"/", "/internal/")
	if inLibrary {
		return internal < 0 && !within(importPath, "vendor")
	}
	return internal < 0 || internal > 0 && within(strings.TrimSuffix(importer, "_test"), importPath[:internal-1])
}

func (l *loader) enableTemplateFiles() {
	const enable = "internal/templatefiles/enable"
	usesTemplates := slices.ContainsFunc(l.result.Packages, func(pkg *Package) bool {
		return slices.Contains(pkg.Imports, "text/template") || slices.Contains(pkg.Imports, "html/template")
	})
	for pkg, name := range l.templateUsers {
		if usesTemplates {
			l.generate(pkg, "_templatefiles_"+name+".go", "package "+name+"\n\nimport _ \""+enable+"\"\n")
			pkg.Imports = append(pkg.Imports, enable)
		}
	}
}

// generate adds a file of ours. Its name begins with an underscore, as that of no file that a folder supplies does.
func (l *loader) generate(pkg *Package, base, text string) {
	name := path.Join(pkg.Folder, base)
	l.result.Files[name] = []byte(text)
	pkg.Files = append(pkg.Files, name)
}

// reject names the true place, whatever //line comments claim.
func (l *loader) reject(at token.Pos, format string, args ...any) {
	l.report.at(l.positions.PositionFor(at, false), format, args...)
}

func (l *loader) nameOf(file *ast.File) string { return l.positions.File(file.Package).Name() }
