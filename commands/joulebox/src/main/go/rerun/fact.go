package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"unsafe"
)

const (
	mostContentBytes = 256 << 20 // above any file that a build reads or makes
	bufferBytes      = 64 << 10
)

var buffers = sync.Pool{New: func() any { return new([bufferBytes]byte) }}

// A fact is one answer that the file system gave to Java or to a confined tool: see Consulted.java.
type fact struct{ Question, Path, Answer string }

// confirm asks again. A confined tool has fewer rights than its user, so who may read the file goes into the state.
func (f fact) confirm(state io.Writer) error {
	answer, stat, err := f.ask()
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	expected := f.Answer
	if f.Question == "listing" {
		expected = listing(strings.FieldsFunc(f.Answer, func(c rune) bool { return c == '/' }))
	}
	if answer != expected {
		return fmt.Errorf("%s has changed (%s)", f.Path, f.Question)
	}
	fmt.Fprintln(state, stat.Mode, stat.Uid, stat.Gid)
	return nil
}

func (f fact) ask() (answer string, stat syscall.Stat_t, err error) {
	const readable, executable = 4, 1
	is := func(kind uint32) string {
		return strconv.FormatBool(syscall.Stat(f.Path, &stat) == nil && stat.Mode&syscall.S_IFMT == kind)
	}
	switch f.Question {
	case "real":
		answer, err = filepath.EvalSymlinks(f.Path)
	case "exists":
		answer = strconv.FormatBool(syscall.Access(f.Path, 0) == nil)
	case "isReadable":
		answer = strconv.FormatBool(syscall.Access(f.Path, readable) == nil)
	case "isExecutable":
		answer = strconv.FormatBool(syscall.Access(f.Path, executable) == nil)
	case "isFolder":
		answer = is(syscall.S_IFDIR)
	case "isFile":
		answer = is(syscall.S_IFREG)
	case "isLink":
		_, isNot := os.Readlink(f.Path)
		answer = strconv.FormatBool(isNot == nil)
	default:
		answer, err = f.askPlainly(&stat)
	}
	return answer, stat, err
}

// askPlainly answers what a confined tool may have asked. That tool is not trusted, and neither is the program's folder:
// no link is followed, and only files and folders are opened.
func (f fact) askPlainly(stat *syscall.Stat_t) (string, error) {
	place, err := openPlace(f.Path)
	if f.Question == "entry" && (err == syscall.ENOENT || err == syscall.ENOTDIR) {
		return "absent", nil
	} else if err != nil {
		return "", err
	}
	defer syscall.Close(place)
	if err := syscall.Fstat(place, stat); err != nil {
		return "", err
	}
	reopened := "/proc/self/fd/" + strconv.Itoa(place)
	switch kind := kindOf(stat); {
	case f.Question == "entry":
		return kind, nil
	case f.Question == "target" && kind == "link":
		return os.Readlink(f.Path)
	case f.Question == "listing" && kind == "folder":
		names, err := namesIn(reopened)
		return listing(names), err
	case f.Question == "content" && kind == "file":
		sum := sha256.New()
		err := copyOut(sum, reopened, 0)
		return fmt.Sprintf("%x", sum.Sum(nil)), err
	}
	return "", errors.New("it is another kind of file now")
}

func kindOf(stat *syscall.Stat_t) string {
	switch stat.Mode & syscall.S_IFMT {
	case syscall.S_IFREG:
		return "file"
	case syscall.S_IFDIR:
		return "folder"
	case syscall.S_IFLNK:
		return "link"
	}
	return "other"
}

// openPlace gives a descriptor that only names a file. A link is an error anywhere but at the end of the path.
func openPlace(name string) (int, error) {
	const openat2, oPath, resolveNoSymlinks = 437, 0x200000, 0x04
	path, err := syscall.BytePtrFromString(name)
	if err != nil {
		return 0, err
	}
	how, fromCwd := [3]uint64{oPath | syscall.O_NOFOLLOW | syscall.O_CLOEXEC, 0, resolveNoSymlinks}, -100
	fd, _, errno := syscall.Syscall6(openat2, uintptr(fromCwd), uintptr(unsafe.Pointer(path)), uintptr(unsafe.Pointer(&how)), unsafe.Sizeof(how), 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(fd), nil
}

func namesIn(folder string) ([]string, error) {
	file, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Readdirnames(-1)
}

func listing(names []string) string {
	slices.Sort(names)
	return strings.Join(names, "/")
}

// copyOut reads a file from an offset to its end.
func copyOut(to io.Writer, name string, offset int64) error {
	fd, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer syscall.Close(fd)
	buffer := buffers.Get().(*[bufferBytes]byte)
	defer buffers.Put(buffer)
	for offset <= mostContentBytes {
		n, err := syscall.Pread(fd, buffer[:], offset)
		if n <= 0 {
			return err
		}
		to.Write(buffer[:n])
		offset += int64(n)
	}
	return errors.New("it is too large")
}
