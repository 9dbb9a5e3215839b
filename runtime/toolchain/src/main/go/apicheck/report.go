package main

import (
	"fmt"
	"go/token"
	"io"
	"slices"
)

const maxDiagnostics = 20

// report collects the reasons for which a program is rejected.
type report struct{ lines []string }

// at takes a position whose line is 0 for a whole file or folder.
func (r *report) at(position token.Position, format string, args ...any) {
	line := position.String() + ": " + fmt.Sprintf(format, args...)
	if len(r.lines) <= maxDiagnostics && !slices.Contains(r.lines, line) {
		r.lines = append(r.lines, line)
	}
}

func (r *report) about(name, format string, args ...any) {
	r.at(token.Position{Filename: name}, format, args...)
}

func (r *report) failed() bool { return len(r.lines) > 0 }

func (r *report) print(w io.Writer) {
	for i, line := range r.lines {
		if i == maxDiagnostics {
			line = "too many errors"
		}
		fmt.Fprintln(w, line)
	}
}
