package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
)

const maxProfileBytes = 64 << 20

type place struct{ line, column int }

func (p place) before(q place) bool {
	return p.line < q.line || p.line == q.line && p.column < q.column
}

// A block is statements that run together.
type block struct {
	start, end place
	statements int
}

// A share is of statements.
type share struct{ ran, all int }

func (s share) String() string {
	return fmt.Sprintf("%.1f%%", 100*float64(s.ran)/float64(max(s.all, 1)))
}

// printCoverage answers "go tool cover -func". Go's own would start "go list" to find the files.
func printCoverage(directory string, args []string) (int, error) {
	flags := flag.NewFlagSet("cover", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	profile, target := flags.String("func", "", ""), flags.String("o", "", "")
	if flags.Parse(args) != nil || *profile == "" || flags.NArg() > 0 {
		return statusUsage, errors.New("usage: go tool cover -func=PROFILE [-o FILE]; there is no -html, and the lines that did not run are those of PROFILE that end in 0")
	}
	files, err := readProfile(*profile)
	if err != nil {
		return 1, err
	}
	var text bytes.Buffer
	table := tabwriter.NewWriter(&text, 1, 8, 1, '\t', 0)
	var total share
	here := moduleOf(directory)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := printFunctions(table, name, here, files[name], &total); err != nil {
			return 1, err
		}
	}
	fmt.Fprintf(table, "total:\t(statements)\t%v\n", total)
	table.Flush()
	if *target == "" {
		_, err = os.Stdout.Write(text.Bytes())
	} else {
		err = (&save{Path: *target, Text: text.String()}).write()
	}
	if err != nil {
		return 1, err
	}
	return 0, nil
}

// readProfile tells, for each block of each file, whether it ran. With -coverpkg a block comes once for each test binary.
func readProfile(name string) (map[string]map[block]bool, error) {
	text, err := readRegular(name, maxProfileBytes)
	if err == errTooLarge {
		return nil, fmt.Errorf("%s: the profile is larger than %d MiB", name, maxProfileBytes>>20)
	} else if err != nil {
		return nil, err
	}
	files := map[string]map[block]bool{}
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line == "" || strings.HasPrefix(line, "mode: ") {
			continue
		}
		var b block
		var count int64
		colon := strings.LastIndexByte(line, ':')
		_, err := fmt.Sscanf(line[colon+1:], "%d.%d,%d.%d %d %d", &b.start.line, &b.start.column, &b.end.line, &b.end.column, &b.statements, &count)
		if err != nil || colon < 1 {
			return nil, fmt.Errorf("%s:%d: not a line of a coverage profile; go test -coverprofile=FILE writes one", name, i+1)
		}
		file := line[:colon]
		if files[file] == nil {
			files[file] = map[block]bool{}
		}
		files[file][b] = files[file][b] || count > 0
	}
	return files, nil
}

func printFunctions(table io.Writer, name string, here module, blocks map[block]bool, total *share) error {
	source := name
	if rest, inModule := strings.CutPrefix(name, here.name+"/"); inModule && here.name != "" {
		source = path.Join(here.folder, rest)
	}
	text, err := readRegular(source, maxProfileBytes)
	if errors.Is(err, syscall.ENOENT) {
		return fmt.Errorf("cannot find %s; run this inside the module that the profile is of", name)
	} else if err != nil {
		return err
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, source, text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	at := func(pos token.Pos) place {
		position := positions.PositionFor(pos, false)
		return place{position.Line, position.Column}
	}
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Body == nil {
			continue
		}
		var own share
		start, end := at(function.Pos()), at(function.End())
		for b, ran := range blocks {
			if b.start.before(end) && start.before(b.end) {
				if own.all += b.statements; ran {
					own.ran += b.statements
				}
			}
		}
		fmt.Fprintf(table, "%s:%d:\t%s\t%v\n", name, start.line, function.Name.Name, own)
		*total = share{total.ran + own.ran, total.all + own.all}
	}
	return nil
}
