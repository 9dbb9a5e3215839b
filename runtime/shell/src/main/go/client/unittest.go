package main

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var dottedName = regexp.MustCompile(`^[\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)*$`)

// addRunnerArguments shows the translator the command line of pytest, doctest or pydoc, by which it finds their modules.
func (r *request) addRunnerArguments(args []string) {
	if r.Script == "pytest" {
		args = append(strings.Fields(os.Getenv("PYTEST_ADDOPTS")), args...)
	} else if r.Script != "doctest" && r.Script != "pydoc" {
		return
	}
	for _, word := range args {
		r.Options = append(r.Options, "A"+word)
	}
}

// addUnittest answers "python3 -m unittest". A translated program cannot import what it finds as it runs, so the tests
// are found here, and the script is one that imports them.
func (r *request) addUnittest(args []string) error {
	discover := len(args) > 0 && args[0] == "discover"
	if discover {
		args = args[1:]
	}
	start, pattern, top := ".", "test*.py", ""
	places := map[string]*string{
		"-s": &start, "--start-directory": &start,
		"-p": &pattern, "--pattern": &pattern,
		"-t": &top, "--top-level-directory": &top,
	}
	positional := []*string{&start, &pattern, &top}
	argv, names, selected := []string{"python3 -m unittest"}, []string{}, []string{}
	for i := 0; i < len(args); i++ {
		word := args[i]
		switch place := places[word]; {
		case (place != nil || word == "-k") && i+1 == len(args):
			return fmt.Errorf("argument expected for unittest's %s option", word)
		case place != nil:
			i++
			*place = args[i]
		case word == "-k":
			i++
			argv, selected = append(argv, word, args[i]), append(selected, strings.Trim(args[i], "*"))
		case strings.HasPrefix(word, "-"):
			argv = append(argv, word)
		case discover && len(positional) > 0:
			*positional[0], positional = word, positional[1:]
		default:
			names = append(names, moduleName(word))
		}
	}
	if top == "" {
		top = start
	}
	if len(names) == 0 {
		base, folder := r.absolute(top), r.absolute(start)
		if !strings.HasPrefix(folder+"/", base+"/") {
			return fmt.Errorf("unittest: %s is not inside the top-level directory %s", start, top)
		}
		for _, file := range testFiles(folder, pattern) {
			names = append(names, moduleName(strings.TrimPrefix(file, base+"/")))
		}
		if len(names) == 0 {
			return fmt.Errorf("unittest: no %s in %s or its packages; name a folder with 'discover -s DIR'", pattern, start)
		}
	}
	script := "import unittest\n"
	if r.absolute(top) != r.Directory {
		script += fmt.Sprintf("import sys\nsys.path.insert(0, %q)\n", r.absolute(top))
	}
	var forPytest []string
	for _, name := range names {
		module := moduleWithin(top, name)
		if module == "" {
			return fmt.Errorf("unittest: no module for the test '%s'", name)
		}
		script += fmt.Sprintf("__import__(%q)\n", module)
		if file := path.Join(top, strings.ReplaceAll(name, ".", "/")) + ".py"; hasPytestStyle(file) {
			forPytest = append(forPytest, strconv.Quote(file))
		}
	}
	if forPytest != nil {
		script += "import pytest\nfrom _pytest import for_unittest\n" + fmt.Sprintf(
			"pytest_style = for_unittest.suite(pytest.main, [%s], %q)\n", strings.Join(forPytest, ", "), strings.Join(selected, " or "))
		names = append(names, "__main__.pytest_style")
	}
	script += "unittest.main(module=None)\n"
	r.Script, r.Arguments, r.Sources = "-c", append(argv, names...), map[string][]byte{"": []byte(script)}
	return nil
}

// hasPytestStyle tells whether a file may have tests that unittest would pass over.
func hasPytestStyle(file string) bool {
	text, _ := readRegular(file, maxSourceBytes)
	return slices.ContainsFunc(regexp.MustCompile(`(?m)^\x{feff}?((async +)?def +test|class +Test).*`).FindAll(text, -1),
		func(line []byte) bool { return !bytes.Contains(line, []byte("TestCase)")) })
}

func (r *request) absolute(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(r.Directory, name)
}

// moduleName turns the path of a Python file into its dotted name, and leaves any other word as it is.
func moduleName(word string) string {
	if stem, isFile := strings.CutSuffix(word, ".py"); isFile {
		return strings.ReplaceAll(path.Clean(stem), "/", ".")
	}
	return word
}

// moduleWithin drops the class and the method from a test's name. It gives "" if no module of the folder is left.
func moduleWithin(folder, name string) string {
	if !dottedName.MatchString(name) {
		return ""
	}
	for parts := strings.Split(name, "."); len(parts) > 0; parts = parts[:len(parts)-1] {
		if stem := path.Join(folder, path.Join(parts...)); exists(stem+".py") || exists(stem+"/__init__.py") {
			return strings.Join(parts, ".")
		}
	}
	return ""
}

// testFiles descends only into packages, as unittest does.
func testFiles(folder, pattern string) (files []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		stem, isPython := strings.CutSuffix(entry.Name(), ".py")
		matches, _ := path.Match(pattern, entry.Name())
		switch {
		case strings.Contains(stem, ".") || !dottedName.MatchString(stem):
		case entry.IsDir() && exists(name+"/__init__.py"):
			files = append(files, testFiles(name, pattern)...)
		case !entry.IsDir() && isPython && matches:
			files = append(files, name)
		}
	}
	return files
}
