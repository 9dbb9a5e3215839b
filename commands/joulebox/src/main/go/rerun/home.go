package main

import (
	"os"
	"path/filepath"
	"strconv"
)

// newHome makes a folder within a folder. The guest sees only the inner, so it can neither open the outer to others
// nor take a name in it.
func newHome(temporary string) (outer, home string, err error) {
	if outer, err = os.MkdirTemp(temporary, "joulebox-home-"); err != nil {
		return "", "", err
	}
	home = filepath.Join(outer, "home")
	if err = os.Mkdir(home, 0o777); err != nil {
		os.Remove(outer)
	}
	return outer, home, err
}

// removeHome copes with whatever modes and depth of nesting the guest left, by first moving each folder up into outer.
// The guest must be gone.
func removeHome(outer string) error {
	pending := []string{filepath.Join(outer, "home")}
	if err := os.Chmod(pending[0], 0o700); err != nil {
		return err
	}
	for moved := 0; len(pending) > 0; pending = pending[1:] {
		entries, err := os.ReadDir(pending[0])
		for i := 0; i < len(entries) && err == nil; i++ {
			name := filepath.Join(pending[0], entries[i].Name())
			if !entries[i].IsDir() {
				err = os.Remove(name)
			} else if err = os.Chmod(name, 0o700); err == nil {
				moved++
				pending = append(pending, filepath.Join(outer, strconv.Itoa(moved)))
				err = os.Rename(name, pending[len(pending)-1])
			}
		}
		if err == nil {
			err = os.Remove(pending[0])
		}
		if err != nil {
			return err
		}
	}
	return os.Remove(outer)
}
