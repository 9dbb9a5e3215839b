package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// maxSourceBytes, in base64, fits the helper's limit on a request.
const maxSourceBytes = 4 << 20

var errTooLarge = errors.New("it is too large")

// addPython reads the program that a python3 command line names, and leaves sys.argv as the request's arguments.
// A request without a script asks for the version.
func (r *request) addPython() error {
	args := r.Arguments
	// These change buffering, caching and warnings, none of which a translated program has a choice of.
	for len(args) > 0 && regexp.MustCompile(`^-[uBEIsSqb]+$`).MatchString(args[0]) {
		args = args[1:]
	}
	var text []byte
	var err error
	folder := "."
	switch {
	case len(args) == 0 && isTerminal(0):
		return errors.New("there is no interactive interpreter; give a file, -c CODE, or a program on standard input")
	case len(args) == 0 || args[0] == "-":
		if len(args) == 0 {
			args = []string{""}
		}
		r.Script = "-"
		text, err = readBounded(os.Stdin, maxSourceBytes)
	case args[0] == "-V" || args[0] == "--version":
		return nil
	case (args[0] == "-c" || args[0] == "-m") && len(args) == 1:
		return fmt.Errorf("argument expected for the %s option", args[0])
	case args[0] == "-c":
		r.Script, text, args = "-c", []byte(args[1]), append([]string{"-c"}, args[2:]...)
	case args[0] == "-m" && args[1] == "unittest":
		return r.addUnittest(args[2:])
	case args[0] == "-m" && args[1] == "pytest" && !exists("pytest.py"):
		return errors.New("there is no pytest here; write the tests with unittest, and run python3 -m unittest")
	case args[0] == "-m" && slices.Contains([]string{"pip", "venv", "ensurepip"}, args[1]) && !exists(args[1]+".py"):
		return errors.New("no package can be installed here; use the standard library and modules of your own")
	case args[0] == "-m":
		name := strings.ReplaceAll(args[1], ".", "/")
		if r.Script = name + ".py"; !exists(r.Script) {
			r.Script = name + "/__main__.py"
		}
		if !exists(r.Script) {
			return fmt.Errorf("-m runs only unittest or a module of the working directory, which has no %s.py", name)
		}
		args = append([]string{r.Script}, args[2:]...)
		text, err = readRegular(r.Script, maxSourceBytes)
	case strings.HasPrefix(args[0], "-"):
		return fmt.Errorf("the option %s is not supported; use FILE, -c CODE, -m MODULE or -", args[0])
	default:
		r.Script = args[0]
		if real, err := filepath.EvalSymlinks(r.Script); err == nil {
			folder = path.Dir(real)
		}
		text, err = readScript(r.Script)
	}
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return fmt.Errorf("can't open file '%s': %w", r.Script, err)
	}
	r.Arguments, r.Sources = args, map[string][]byte{"": text}
	return r.addModules(folder)
}

// readScript also takes the pipe of a process substitution.
func readScript(name string) ([]byte, error) {
	file, err := open(name, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readBounded(file, maxSourceBytes)
}

// addModules adds every module below the folders that the sources may import: one whose name is a word in one of them.
// That is more than they do import, and needs no parser. An earlier folder hides a later one.
func (r *request) addModules(folders ...string) error {
	word := regexp.MustCompile(`[\pL\pN_]+`)
	words, left := map[string]bool{"__init__": true}, maxSourceBytes
	note := func(text []byte) {
		left -= len(text)
		for _, w := range word.FindAllString(strings.ReplaceAll(string(text), "\x00", ""), -1) {
			words[w] = true
		}
	}
	note(r.Sources[""])
	var visit func(folder, below string) error
	visit = func(folder, below string) error {
		entries, _ := os.ReadDir(path.Join(folder, below))
		for _, entry := range entries {
			name := path.Join(below, entry.Name())
			stem, isModule := strings.CutSuffix(entry.Name(), ".py")
			if _, known := r.Sources[name]; known || !words[stem] {
				continue
			}
			if entry.IsDir() {
				if err := visit(folder, name); err != nil {
					return err
				}
			} else if isModule {
				if text, err := readRegular(path.Join(folder, name), left); err == nil {
					r.Sources[name] = text
					note(text)
				} else if err == errTooLarge {
					return fmt.Errorf("the program and its modules exceed %d MiB", maxSourceBytes>>20)
				}
			}
		}
		return nil
	}
	for known := 0; known != len(r.Sources); {
		known = len(r.Sources)
		for _, folder := range folders {
			if err := visit(folder, ""); err != nil {
				return err
			}
		}
	}
	return nil
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func readRegular(name string, limit int) ([]byte, error) {
	file, err := openRegular(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readBounded(file, limit)
}

func readBounded(from io.Reader, limit int) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(from, int64(limit)+1))
	if len(text) > limit {
		return nil, errTooLarge
	}
	return text, err
}
