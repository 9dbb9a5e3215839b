package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"slices"
	"strings"
)

// maxSourceBytes, in base64, fits the helper's limit on a request.
const maxSourceBytes = 4 << 20

var errTooLarge = errors.New("it is too large")

// addPython reads the program that a python3 command line names, and leaves sys.argv as the request's arguments.
// A request with neither a source nor a module asks for the version.
func (r *request) addPython() error {
	args, err := r.addOptions(r.Arguments)
	if err != nil {
		return err
	}
	var text []byte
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
	case args[0] == "-c":
		r.Script, text, args = "-c", []byte(args[1]), append([]string{"-c"}, args[2:]...)
	case args[0] == "-m" && args[1] == "unittest":
		return r.addUnittest(args[2:])
	case args[0] == "-m" && slices.Contains([]string{"pip", "venv", "ensurepip"}, args[1]) && !exists(args[1]+".py"):
		return errors.New("no package can be installed here; use the standard library, and pure Python packages in the home")
	case args[0] == "-m":
		r.Script, r.Options, args = args[1], append(r.Options, "m"), args[1:]
		r.addRunnerArguments(args[1:])
	default:
		if r.Script = args[0]; exists(r.Script + "/__main__.py") {
			r.Script = path.Join(r.Script, "__main__.py")
		}
		if r.File, err = filepath.EvalSymlinks(r.Script); err != nil {
			r.File = r.Script
		}
		text, err = readScript(r.Script)
	}
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return fmt.Errorf("can't open file '%s': %w", r.Script, err)
	}
	r.Arguments, r.Sources = args, map[string][]byte{"": append([]byte{}, text...)}
	return nil
}

// addOptions takes the interpreter's own options, and gives what follows them, with -c and -m as words of their own.
func (r *request) addOptions(args []string) ([]string, error) {
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && args[0] != "-V" && args[0] != "--version" {
		letter, attached, rest := args[0][1:2], args[0][2:], args[1:]
		if args[0] == "--" {
			return rest, nil
		} else if strings.Contains("uEIPBsSq", letter) {
			// The last four change only what a translated program does not have.
			if r.Options, args = append(r.Options, letter), rest; attached != "" {
				args = append([]string{"-" + attached}, rest...)
			}
			continue
		} else if !strings.Contains("cmWX", letter) {
			return nil, fmt.Errorf("the option %s is not supported; use FILE, -c CODE, -m MODULE or -", args[0])
		} else if attached == "" && len(rest) == 0 {
			return nil, fmt.Errorf("argument expected for the -%s option", letter)
		} else if attached == "" {
			attached, rest = rest[0], rest[1:]
		}
		switch args = rest; {
		case letter == "c" || letter == "m":
			return append([]string{"-" + letter, attached}, rest...), nil
		case letter == "W":
			r.Options = append(r.Options, letter+attached)
		case attached != "utf8":
			return nil, fmt.Errorf("the option -X %s is not supported", attached)
		}
	}
	return args, nil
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
