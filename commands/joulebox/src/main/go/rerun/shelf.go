package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const (
	// Java then runs again, and renews the leases that keep the launcher and this program in the cache for 30 days.
	lifetime    = 14 * 24 * time.Hour
	mostRecords = 1000
	// Up to the program's name. Each length costs one look for a record.
	mostWords = 256
)

// A shelf is the folder of records, as one installation uses it. A record is a decision in JSON, after a checksum that
// ties it to its name and to the bytes of the program that wrote it. So the format needs no version.
type shelf struct{ folder, link, lib, java string }

// keys returns the name of the record for the first word, for the first two, and so on.
func (s *shelf) keys(words []string) ([]string, error) {
	cwd, err := syscall.Getwd()
	if err != nil {
		return nil, err
	}
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q %q %d", s.lib, s.java, cwd, os.Geteuid())
	var keys []string
	for _, word := range words[:min(len(words), mostWords)] {
		fmt.Fprintf(sum, " %q", word)
		keys = append(keys, fmt.Sprintf("%x", sum.Sum(nil)))
	}
	return keys, nil
}

func checksum(key string, body []byte) ([]byte, error) {
	self, err := crcOf("/proc/self/exe", 0)
	sum := sha256.New()
	fmt.Fprintln(sum, key, self)
	sum.Write(body)
	return sum.Sum(nil), err
}

// find returns the decision for a command line, if it still holds.
func (s *shelf) find(words []string) (*decision, error) {
	keys, err := s.keys(words)
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		d, err := s.read(key)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		d.Plan.Record = filepath.Join(s.folder, key)
		return d, d.confirm(words)
	}
	return nil, errors.New("no record")
}

func (s *shelf) read(key string) (d *decision, err error) {
	name := filepath.Join(s.folder, key)
	var stat syscall.Stat_t
	if err := syscall.Lstat(name, &stat); err != nil {
		return nil, err
	}
	if stat.Mode != syscall.S_IFREG|0o600 || int(stat.Uid) != os.Geteuid() {
		return nil, errors.New("the record is not this user's alone")
	}
	if isExpired(time.Unix(stat.Mtim.Unix())) {
		return nil, errors.New("the record has expired")
	}
	text, err := os.ReadFile(name)
	if err != nil || len(text) < sha256.Size {
		return nil, errors.New("the record is damaged")
	}
	if sum, err := checksum(key, text[sha256.Size:]); err != nil || !bytes.Equal(sum, text[:sha256.Size]) {
		return nil, errors.New("the record is damaged, or another release's")
	}
	return d, json.Unmarshal(text[sha256.Size:], &d)
}

func isExpired(written time.Time) bool { return time.Since(written).Abs() > lifetime }

// keep records a decision that holds now. The last of the words is the program.
func (s *shelf) keep(words []string, d *decision) error {
	keys, err := s.keys(words)
	if err != nil || len(keys) != len(words) {
		return errors.New("the command line cannot be recorded")
	}
	key := keys[len(keys)-1]
	if err := d.complete(words); err != nil {
		return err
	}
	body, err := json.Marshal(d)
	if err != nil {
		return err
	}
	sum, err := checksum(key, body)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return err
	}
	defer s.prune()
	write := func(draft string) error { return os.WriteFile(draft, append(sum, body...), 0o600) }
	if err := s.replace(filepath.Join(s.folder, key), write); err != nil {
		return err
	}
	return s.replace(s.link, func(draft string) error { return os.Symlink(self, draft) })
}

func (s *shelf) replace(name string, create func(draft string) error) error {
	draft := filepath.Join(s.folder, fmt.Sprintf("draft-%d-%d", os.Getpid(), time.Now().UnixNano()))
	defer os.Remove(draft)
	if err := create(draft); err != nil {
		return err
	}
	return os.Rename(draft, name)
}

// prune treats links as records: each is as new as the last record of its installation.
func (s *shelf) prune() {
	entries, _ := os.ReadDir(s.folder)
	var all []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			all = append(all, info)
		}
	}
	slices.SortFunc(all, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, info := range all {
		if i >= mostRecords || isExpired(info.ModTime()) {
			os.Remove(filepath.Join(s.folder, info.Name()))
		}
	}
}
