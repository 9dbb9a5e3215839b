// Command apicheck reads a Go program, checks it against the guest API, and prints a plan for the compiler.
//
//	apicheck [flags] FOLDER | FILE.go...
//
// Paths are relative to the working directory, and nothing outside it is read. The plan is JSON on standard output,
// and holds the bytes that were checked: the compiler never sees the originals. A rejected program gets diagnostics
// on standard error and the status 1.
//
// The API check gives clear errors and small policies. It is no boundary: the kernel's filter is.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
)

const (
	statusRejected = 1
	statusFailed   = 3
)

// Plan is read by Plan.java.
type Plan struct {
	// Packages come after all that they import, so the last is main.
	Packages []*Package        `json:"packages"`
	Files    map[string][]byte `json:"files"`
	// Names lists which of a few identifiers the source holds; see wrappers.txt.
	Names   []string `json:"names"`
	GODEBUG string   `json:"godebug"`
	// SyntaxError makes this the plan of a program that is rejected: the compiler is run only for its better message.
	SyntaxError string `json:"syntaxError"`
}

// Package is one run of the compiler.
type Package struct {
	Path     string   `json:"path"`
	Folder   string   `json:"folder"`
	Language string   `json:"language"`
	Files    []string `json:"files"`
	Imports  []string `json:"imports"`
	// Embeds maps each //go:embed pattern to its files, relative to Folder.
	Embeds map[string][]string `json:"embeds"`
	// Counters maps each file that is to have coverage counters to the name of their variable.
	Counters  map[string]string `json:"counters,omitempty"`
	CoverMode string            `json:"coverMode,omitempty"`
}

func main() {
	arch := flag.String("arch", "amd64", "the target's GOARCH")
	facts := flag.String("facts", "", "the folder that describes the standard library")
	support := flag.String("support", "", "the module path of a prebuilt support library")
	test := flag.Bool("test", false, "plan the package's tests")
	var tags []string
	var cover coverage
	flag.Func("tag", "a further build tag", func(tag string) error { tags = append(tags, tag); return nil })
	flag.StringVar(&cover.mode, "covermode", "", "have the tests count statements in this way")
	flag.Func("cover", "a folder whose statements are counted", func(name string) error {
		cover.folders = append(cover.folders, name)
		return nil
	})
	flag.BoolFunc("seen", "after a plan, list what was read on standard error", func(string) error {
		seen = new(strings.Builder)
		return nil
	})
	flag.Parse()

	library, err := readLibrary(*facts, *support)
	if err != nil || flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "apicheck: bad request:", err)
		os.Exit(statusFailed)
	}
	loader := newLoader(*arch, tags, library)
	loader.cover = cover
	plan := loader.plan(flag.Args(), *test)
	if loader.report.failed() {
		loader.report.print(os.Stderr)
		os.Exit(statusRejected)
	}
	if err := json.NewEncoder(os.Stdout).Encode(plan); err != nil {
		fmt.Fprintln(os.Stderr, "apicheck:", err)
		os.Exit(statusFailed)
	}
	printSeen(os.Stderr)
}
