package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"
)

// A plan travels in one variable, which the kernel limits to 128 KiB.
const mostPlanBytes = 100 << 10

// A decision is what Java made of one command line, and all that it rests on.
type decision struct {
	Plan  plan
	Facts []fact
	// Joulebox's own files: see describeProduct.
	Installed, Summed []string
	// Settings begin the names of the variables whose values count. Of Passed ones, only whether they are set does.
	Settings, Passed []string
	// Unicode tells whether Java takes its arguments and variables for UTF-8.
	Unicode bool
	// Java refuses to print into a file of SourceFolder whose name matches SourceNames.
	SourceFolder, SourceNames string
	// State is the digest of all that counts and is no fact. It holds no value that could be read back.
	State string
}

// complete adds the state, if it is still the one in which the parent process decided.
func (d *decision) complete(words []string) (err error) {
	if d.State, err = d.state(); err != nil {
		return err
	}
	begun, err := parentStart()
	if err != nil {
		return err
	}
	for _, name := range d.Installed {
		if changed, err := changedSince(name, begun); changed || err != nil {
			return fmt.Errorf("%s has just changed", name)
		}
	}
	if text, _ := json.Marshal(d.Plan); len(text) > mostPlanBytes {
		return errors.New("the plan is too large")
	}
	if text, _ := json.Marshal(d); !d.isVerbatim(string(text)) {
		return errors.New("a path is outside ASCII, and the locale is not UTF-8")
	}
	return d.checkText(words)
}

// confirm returns nil only if Java would decide the same for this command line.
func (d *decision) confirm(words []string) error {
	if state, err := d.state(); err != nil {
		return err
	} else if state != d.State {
		return errors.New("Joulebox, the environment, the kernel or a file's permissions have changed")
	}
	const writeAndSearch = 3
	switch {
	case syscall.Access(d.Plan.Temporary, writeAndSearch) != nil:
		return errors.New("the temporary folder cannot be written")
	case d.printsIntoSource():
		return errors.New("standard output is a file of the program")
	case os.Getenv("GODEBUG") != "":
		return errors.New("GODEBUG would act on this program")
	case parentIgnores(syscall.SIGTERM):
		return errors.New("SIGTERM is ignored, which a Go program cannot keep so")
	}
	// As Java would, so that the guest stays in the cache.
	os.Chtimes(d.Plan.Entry, time.Now(), time.Now())
	return d.checkText(words)
}

func (d *decision) state() (string, error) {
	sum := sha256.New()
	product := describeProduct(d.Installed, d.Summed)
	for _, f := range d.Facts {
		if err := f.confirm(sum); err != nil {
			return "", err
		}
	}
	for _, variable := range slices.Sorted(slices.Values(os.Environ())) {
		if slices.ContainsFunc(d.Settings, func(start string) bool { return strings.HasPrefix(variable, start) }) {
			fmt.Fprintf(sum, "%q\n", variable)
		}
	}
	for _, name := range d.Passed {
		_, isSet := os.LookupEnv(name)
		fmt.Fprintln(sum, isSet)
	}
	groups, _ := os.Getgroups()
	fmt.Fprintln(sum, os.Getegid(), groups, landlockABI())
	files, err := product()
	fmt.Fprintln(sum, files)
	return fmt.Sprintf("%x", sum.Sum(nil)), err
}

func landlockABI() int {
	const createRuleset, askVersion = 444, 1
	abi, _, _ := syscall.RawSyscall(createRuleset, 0, 0, askVersion)
	return int(abi)
}

// checkText refuses text that would not pass through Java unchanged.
func (d *decision) checkText(words []string) error {
	texts := slices.Clone(words)
	for _, name := range d.Passed {
		texts = append(texts, os.Getenv(name))
	}
	if !d.isVerbatim(strings.Join(texts, " ")) {
		return errors.New("an argument or a variable is not in Java's encoding")
	}
	return nil
}

func (d *decision) isVerbatim(text string) bool {
	return utf8.ValidString(text) && (d.Unicode || utf8.RuneCountInString(text) == len(text))
}

// printsIntoSource errs towards yes.
func (d *decision) printsIntoSource() bool {
	var output syscall.Stat_t
	if err := syscall.Fstat(3, &output); err != nil || output.Mode&syscall.S_IFMT != syscall.S_IFREG {
		return err != nil
	}
	isOutput := func(name string) bool {
		var stat syscall.Stat_t
		return syscall.Stat(name, &stat) == nil && stat.Dev == output.Dev && stat.Ino == output.Ino
	}
	source, err := regexp.Compile("^(?:" + d.SourceNames + ")$")
	names, unlisted := namesIn(d.SourceFolder)
	return err != nil || unlisted != nil ||
		slices.ContainsFunc(d.Facts, func(f fact) bool { return f.Question == "content" && isOutput(f.Path) }) ||
		slices.ContainsFunc(names, func(name string) bool {
			return source.MatchString(name) && isOutput(filepath.Join(d.SourceFolder, name))
		})
}
