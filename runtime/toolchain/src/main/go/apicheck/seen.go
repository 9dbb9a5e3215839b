package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
)

// seen takes the answer to every question about the program's files, for Consulted.reported in Java: an unchanged
// program is run again without this check for as long as the answers hold. So those files are reached only through
// folderFS and reader. It is nil unless the answers are wanted.
var seen *strings.Builder

func note(question, name, answer string) {
	if seen != nil {
		fmt.Fprintf(seen, "%s\x00%s\x00%s\x00", question, path.Join("/", name), answer)
	}
}

func noteContent(name string, data []byte) {
	if seen != nil {
		note("content", name, fmt.Sprintf("%x", sha256.Sum256(data)))
	}
}

// noteFailure notes a path that is absent. Any other failure may be this sandbox's alone.
func noteFailure(name string, err error) {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		note("entry", name, "absent")
	} else {
		note("unsure", name, "")
	}
}

// noteEntry is also given what a link leads to. That answer never holds of the link itself, and rightly: outside the
// sandbox it may lead elsewhere.
func noteEntry(name string, mode fs.FileMode) {
	switch {
	case mode&fs.ModeSymlink != 0:
		note("entry", name, "link")
	case mode.IsDir():
		note("entry", name, "folder")
	case mode.IsRegular():
		note("entry", name, "file")
	default:
		note("entry", name, "other")
	}
}

func printSeen(to io.Writer) {
	if seen != nil {
		fmt.Fprint(to, seen.String(), "end")
	}
}

// folderFS is os.DirFS, with notes. It lists and describes files, and opens none.
type folderFS string

const top = folderFS(".")

func (f folderFS) join(name string) string { return path.Join(string(f), name) }

func (f folderFS) Open(string) (fs.File, error) { return nil, errors.ErrUnsupported }

func (f folderFS) ReadLink(string) (string, error) { return "", errors.ErrUnsupported }

func (f folderFS) Stat(name string) (fs.FileInfo, error) { return f.describe(os.Stat, name) }

func (f folderFS) Lstat(name string) (fs.FileInfo, error) { return f.describe(os.Lstat, name) }

func (f folderFS) describe(stat func(string) (fs.FileInfo, error), name string) (fs.FileInfo, error) {
	info, err := stat(f.join(name))
	if err != nil {
		noteFailure(f.join(name), err)
	} else {
		noteEntry(f.join(name), info.Mode())
	}
	return info, err
}

func (f folderFS) ReadDir(name string) ([]fs.DirEntry, error) {
	folder := f.join(name)
	entries, err := os.ReadDir(folder)
	if err != nil {
		noteFailure(folder, err)
		return entries, err
	}
	var listing strings.Builder
	for _, entry := range entries {
		listing.WriteString(entry.Name() + "/")
		noteEntry(path.Join(folder, entry.Name()), entry.Type())
	}
	note("listing", folder, listing.String())
	return entries, nil
}
