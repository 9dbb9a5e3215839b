// Package system has what the native modules that enter the kernel share. It makes no call itself, so that each of
// those modules brings only its own rights into a program's policy.
package system

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"syscall"
	"time"

	"joulebox/python/py"
)

// Describe is an error number's text as the C library words it.
func Describe(code syscall.Errno) string {
	text := code.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}

// Check raises the OSError for a failed call, naming up to two paths.
func Check(err error, paths ...py.V) {
	if err == nil {
		return
	}
	code := syscall.EIO
	errors.As(err, &code)
	args := []py.V{py.NewInt(int(code)), py.NewStr(Describe(code))}
	for i, path := range paths {
		if i > 0 {
			args = append(args, py.None)
		}
		args = append(args, fspath(path))
	}
	panic(py.NewError(py.OSError, args...))
}

func fspath(v py.V) py.V {
	if method := py.LookupAttr(v, "__fspath__"); method != nil {
		return py.Call(method)
	}
	return v
}

// Path converts an argument. The caller is about to look at files, so it also brings them up to date.
func Path(v py.V) string { return pathOf(v, false) }

// Folder is Path for a caller that will see which entries there are.
func Folder(v py.V) string { return pathOf(v, true) }

func pathOf(v py.V, isListing bool) (path string) {
	switch name := py.Unwrap(fspath(v)).(type) {
	case *py.Str:
		path = string(py.Encode(name, "utf-8", "surrogateescape"))
	case *py.Bytes:
		path = string(name.B)
	default:
		panic(py.Errorf(py.TypeError, "expected str, bytes or os.PathLike object, not %s", py.TypeName(v)))
	}
	if strings.Contains(path, "\x00") {
		panic(py.Errorf(py.ValueError, "embedded null byte"))
	}
	py.LookAtFiles(path, isListing)
	FlushAll()
	return path
}

// Status is the ten items of os.stat_result, with times in nanoseconds, and then st_blksize, st_blocks and st_rdev.
func Status(s *syscall.Stat_t) py.V {
	var fields []py.V
	for _, n := range []uint64{uint64(s.Mode), s.Ino, s.Dev, uint64(s.Nlink), uint64(s.Uid), uint64(s.Gid)} {
		fields = append(fields, py.NewUint64(n))
	}
	for _, n := range []int64{s.Size, s.Atim.Nano(), s.Mtim.Nano(), s.Ctim.Nano(), int64(s.Blksize), s.Blocks, int64(s.Rdev)} {
		fields = append(fields, py.NewInt64(n))
	}
	return &py.Tuple{Items: fields}
}

// A Flusher is a stream that holds output.
type Flusher interface{ Flush() }

// unflushed has each with the time at which it began to. CPython flushes a file when the last reference to it goes, and
// scripts rely on that. There are no reference counts here, so these are flushed before any look at a file, and at exit.
var (
	unflushed = map[Flusher]int{}
	holdings  int
)

func Holds(stream Flusher) {
	holdings++
	unflushed[stream] = holdings
}

func Flushed(stream Flusher) { delete(unflushed, stream) }

// FlushAll flushes every stream, the earliest first. Flushing one may fill the one below it.
func FlushAll() {
	for len(unflushed) > 0 {
		earlier := func(a, b Flusher) int { return unflushed[a] - unflushed[b] }
		for _, stream := range slices.SortedFunc(maps.Keys(unflushed), earlier) {
			stream.Flush()
		}
	}
}

// Each of these is set by the module that brings it, so that _thread can use a clock without granting one.
var (
	Elapsed func() time.Duration
	Sleep   func(time.Duration)
	// Pause lets other threads run for a time. It is set when the first starts.
	Pause func(time.Duration)
	// ProcessorTime is that of the guest. The part of it that the current thread has not used is OthersTime.
	ProcessorTime func() time.Duration
	OthersTime    time.Duration
)

// Waited is the time that has passed in Wait, if the program reads ProcessorTime.
var Waited time.Duration

// Wait does something for which the whole guest stands still.
func Wait(wait func()) {
	if ProcessorTime == nil {
		wait()
		return
	}
	before := ProcessorTime()
	wait()
	Waited += ProcessorTime() - before
}

// Create makes a file or a folder that may be new. The module _umask replaces it.
var Create = func(path string, mode uint32, makeIt func(mode uint32) error) error { return makeIt(mode) }
