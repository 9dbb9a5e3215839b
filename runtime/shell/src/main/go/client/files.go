package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	home       = "/home/guest"
	uploadPath = "/run/joulebox/upload"

	// HomeFiles.java reads these.
	statusNotFound = 10
	statusRefused  = 11
	statusDiskFull = 12
)

var errNotRegular = errors.New("not a regular file")

func fileOperation(args []string) int {
	operations := map[string]func(string) error{"read": readFile, "write": writeFile, "list": listFolder}
	if len(args) != 2 || operations[args[0]] == nil {
		fmt.Fprintln(os.Stderr, "usage: files read|write|list PATH")
		return statusUsage
	}
	err := operations[args[0]](args[1])
	if err == nil {
		return 0
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	fmt.Fprintln(os.Stderr, err)
	switch err {
	case syscall.ENOENT:
		return statusNotFound
	case syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG:
		return statusDiskFull
	}
	return statusRefused
}

// resolve follows the links in the part of a path that exists. It is there for a clear error: a link that is swapped
// afterwards still leads only to what the shell can see. The path must stay on the mount where it began.
func resolve(name string) (string, error) {
	top, called := home, "the home"
	if strings.HasPrefix(name+"/", "/tmp/") {
		top, called = "/tmp", "/tmp"
	}
	real, err := filepath.EvalSymlinks(name)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Lstat(name); err == nil {
			return "", errors.New("a symbolic link leads nowhere, or out of " + called)
		}
		real, err = resolve(path.Dir(name))
		real = path.Join(real, path.Base(name))
	}
	if err == nil && !strings.HasPrefix(real+"/", top+"/") {
		err = errors.New("a symbolic link leads out of " + called)
	}
	return real, err
}

func openRegular(name string) (*os.File, error) {
	file, err := open(name, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		file.Close()
		return nil, errNotRegular
	}
	return file, nil
}

func readFile(name string) error {
	name, err := resolve(name)
	if err != nil {
		return err
	}
	file, err := openRegular(name)
	if err != nil {
		return err
	}
	return copyPlainly(os.Stdout, file)
}

// writeFile replaces a file in one step, and keeps its mode.
func writeFile(name string) error {
	name, err := resolve(name)
	if err != nil {
		return err
	}
	mode := os.FileMode(0o644)
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return errNotRegular
	} else if err == nil {
		mode = info.Mode().Perm()
	}
	upload, err := openRegular(uploadPath)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	partial := fmt.Sprintf("%s/.joulebox-%x", path.Dir(name), rand.Uint64())
	file, err := open(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(partial)
	if err := errors.Join(copyPlainly(file, upload), file.Chmod(mode), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(partial, name)
}

// listFolder prints a line of JSON for each entry, by name.
func listFolder(name string) error {
	name, err := resolve(name)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(name)
	if err != nil {
		return err
	}
	kinds := map[fs.FileMode]string{0: "FILE", fs.ModeDir: "FOLDER", fs.ModeSymlink: "LINK"}
	out := bufio.NewWriter(os.Stdout)
	encoder := json.NewEncoder(out)
	for _, entry := range entries {
		info, err := entry.Info()
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		kind, known := kinds[info.Mode().Type()]
		if !known {
			kind = "OTHER"
		}
		encoder.Encode(struct {
			Name     string `json:"name"`
			Kind     string `json:"kind"`
			Size     int64  `json:"size"`
			Mode     uint32 `json:"mode"`
			Modified int64  `json:"modified"`
		}{entry.Name(), kind, info.Size(), uint32(info.Mode().Perm()), info.ModTime().UnixMilli()})
	}
	return out.Flush()
}
