package main

import (
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"unsafe"
)

// Calls from 424 on have one number on every architecture.
const (
	sysPidfdSendSignal       = 424
	sysOpenTree              = 428
	sysMoveMount             = 429
	sysFsopen                = 430
	sysFsconfig              = 431
	sysFsmount               = 432
	sysPidfdOpen             = 434
	sysCloseRange            = 436
	sysOpenat2               = 437
	sysPidfdGetfd            = 438
	sysMountSetattr          = 442
	sysLandlockCreateRuleset = 444
	sysLandlockAddRule       = 445
	sysLandlockRestrictSelf  = 446
)

const (
	atFdcwd           = -100
	atEmptyPath       = 0x1000
	atRecursive       = 0x8000
	oPath             = 0x200000
	resolveNoSymlinks = 0x04
	pollIn            = 0x1
	pollOut           = 0x4
	pollErr           = 0x8
)

var pinned struct {
	sync.Mutex
	values []any
}

// pin returns an address that stays valid for the life of the process.
func pin[T any](p *T) uintptr {
	pinned.Lock()
	defer pinned.Unlock()
	pinned.values = append(pinned.values, p)
	return uintptr(unsafe.Pointer(p))
}

// call makes a system call that package syscall does not wrap. Addresses among the arguments come from pin.
func call(number uintptr, args ...uintptr) (int, error) {
	var a [6]uintptr
	copy(a[:], args)
	value, _, errno := syscall.Syscall6(number, a[0], a[1], a[2], a[3], a[4], a[5])
	if errno != 0 {
		return 0, errno
	}
	return int(value), nil
}

func signed(n int) uintptr { return uintptr(n) }

func ioctl[T any](fd int, command uintptr, argument *T) error {
	if _, _, errno := syscall.Syscall(syscall.SYS_IOCTL, uintptr(fd), command, uintptr(unsafe.Pointer(argument))); errno != 0 {
		return errno
	}
	return nil
}

// poll returns the events of fd. A nil timeout waits until there is one.
func poll(fd int, events int16, timeout *syscall.Timespec) int16 {
	p := struct {
		fd               int32
		events, returned int16
	}{fd: int32(fd), events: events}
	for {
		_, _, errno := syscall.Syscall6(syscall.SYS_PPOLL, uintptr(unsafe.Pointer(&p)), 1, uintptr(unsafe.Pointer(timeout)), 0, 0, 0)
		if errno != syscall.EINTR {
			return p.returned
		}
	}
}

// waiterFor returns a function that waits until fd can be read, and holds no thread meanwhile: each thread adds to the
// time of a launch. It makes fd non-blocking, so no other process may share its open file.
func waiterFor(fd int) func() {
	syscall.SetNonblock(fd, true)
	file := os.NewFile(uintptr(fd), "")
	pin(file) // or the collector would close it
	conn, _ := file.SyscallConn()
	isReady := func(uintptr) bool { return poll(fd, pollIn, &syscall.Timespec{}) != 0 }
	return func() {
		if conn.Read(isReady) != nil {
			poll(fd, pollIn, nil)
		}
	}
}

// readSome and writeAll block even if another process has made the descriptor non-blocking.
func readSome(fd int, buffer []byte) (int, error) {
	for {
		n, err := syscall.Read(fd, buffer)
		if err == syscall.EAGAIN {
			poll(fd, pollIn, nil)
		} else if err != syscall.EINTR {
			return max(n, 0), err
		}
	}
}

func writeAll(fd int, data []byte) error {
	for len(data) > 0 {
		switch n, err := syscall.Write(fd, data); err {
		case nil:
			data = data[n:]
		case syscall.EAGAIN:
			poll(fd, pollOut, nil)
		case syscall.EINTR:
		default:
			return err
		}
	}
	return nil
}

func newPipe() (read, write int, err error) {
	var ends [2]int
	err = syscall.Pipe2(ends[:], syscall.O_CLOEXEC)
	return ends[0], ends[1], err
}

// writeProc writes a procfs setting, which takes its text in one call.
func writeProc(name, text string) error {
	fd, err := syscall.Open(name, syscall.O_WRONLY|syscall.O_CLOEXEC, 0)
	if err == nil {
		_, err = syscall.Write(fd, []byte(text))
		syscall.Close(fd)
	}
	if err != nil {
		return &os.PathError{Op: "write", Path: name, Err: err}
	}
	return nil
}

// readFile fails with EFBIG past the limit. Package os would also set up the network poller for the file.
func readFile(name string, limit int) ([]byte, error) {
	fd, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer syscall.Close(fd)
	for text := make([]byte, 0, 512); len(text) <= limit; text = slices.Grow(text, 1) {
		n, err := readSome(fd, text[len(text):cap(text)])
		if n == 0 {
			return text, err
		}
		text = text[:len(text)+n]
	}
	return nil, syscall.EFBIG
}

// readProc returns a procfs file, or nothing if it cannot be read.
func readProc(name string) string {
	text, _ := readFile(name, math.MaxInt)
	return string(text)
}

// A taskStatus is the text of /proc/TID/status.
type taskStatus string

// field is not misled by the name that a task gives itself, in which the kernel escapes newlines.
func (s taskStatus) field(name string) string {
	_, rest, _ := strings.Cut(string(s), "\n"+name+":\t")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}
