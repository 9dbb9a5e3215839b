// Command prober shows what the running kernel does with calls under a seccomp stack.
//
// It reads one request on standard input. For each call it starts a child, which installs the call's guard and then the
// stack, and makes the call. The guard refuses that call, so nothing runs even if the stack would allow it. It prints
// one line a call: "returned VALUE", "signal NUMBER" or "uninstalled FILTER ERRNO", where the guard is filter 0.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"unsafe"
)

const (
	prSetNoNewPrivs = 38
	sigBlock        = 0
)

// filter is a program, and the call that installs it: Number(First, Second, &program).
type filter struct {
	Program               []byte
	Number, First, Second uintptr
	fprog                 syscall.SockFprog
}

type call struct {
	Guard  filter
	Compat bool
	Number uintptr
	Args   [6]uintptr
}

type request struct {
	Stack []filter
	Calls []call
}

// report lies in shared memory, since a confined child may be unable to write.
type report struct {
	installed int
	errno     syscall.Errno
	returned  bool
	value     int64
}

var nowhere *int

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	runtime.LockOSThread()
	var req request
	if err := json.NewDecoder(os.Stdin).Decode(&req); err != nil {
		return fmt.Errorf("read the request: %w", err)
	}
	// Children inherit both: the right to install filters, and no core dumps.
	for _, setting := range [][2]uintptr{{prSetNoNewPrivs, 1}, {syscall.PR_SET_DUMPABLE, 0}} {
		if _, _, errno := syscall.RawSyscall6(syscall.SYS_PRCTL, setting[0], setting[1], 0, 0, 0, 0); errno != 0 {
			return fmt.Errorf("prctl %d: %w", setting[0], errno)
		}
	}
	page, err := syscall.Mmap(-1, 0, os.Getpagesize(), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED|syscall.MAP_ANON)
	if err != nil {
		return fmt.Errorf("map shared memory: %w", err)
	}
	out := bufio.NewWriter(os.Stdout)
	for i := range req.Calls {
		line, err := try(&req.Calls[i], req.Stack, (*report)(unsafe.Pointer(&page[0])))
		if err != nil {
			return err
		}
		fmt.Fprintln(out, line)
	}
	return out.Flush()
}

func try(c *call, stack []filter, r *report) (string, error) {
	filters := append([]filter{c.Guard}, stack...)
	for i := range filters {
		f := &filters[i]
		f.fprog = syscall.SockFprog{Len: uint16(len(f.Program) / 8), Filter: (*syscall.SockFilter)(unsafe.Pointer(&f.Program[0]))}
	}
	*r = report{}
	pid, errno := fork(c, filters, r)
	if errno != 0 {
		return "", fmt.Errorf("start a child: %w", errno)
	}
	var status syscall.WaitStatus
	for {
		_, err := syscall.Wait4(int(pid), &status, 0, nil)
		if err == nil {
			break
		}
		if err != syscall.EINTR {
			return "", fmt.Errorf("wait for a child: %w", err)
		}
	}
	switch {
	case r.installed < len(filters):
		return fmt.Sprintf("uninstalled %d %d", r.installed, uintptr(r.errno)), nil
	case r.returned:
		return fmt.Sprintf("returned %d", r.value), nil
	default:
		return fmt.Sprintf("signal %d", int(status.Signal())), nil
	}
}

// fork returns only in the parent. The child has no Go runtime, so it must not grow its stack or allocate.
//
//go:nosplit
//go:norace
func fork(c *call, filters []filter, r *report) (uintptr, syscall.Errno) {
	pid, _, errno := syscall.RawSyscall6(syscall.SYS_CLONE, uintptr(syscall.SIGCHLD), 0, 0, 0, 0, 0)
	if pid != 0 || errno != 0 {
		return pid, errno
	}
	// A blocked SIGSYS or SIGSEGV kills at once, so none of Go's handlers runs.
	all := ^uint64(0)
	syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, sigBlock, uintptr(unsafe.Pointer(&all)), 0, 8, 0, 0)
	for i := range filters {
		f := &filters[i]
		if _, _, r.errno = syscall.RawSyscall6(f.Number, f.First, f.Second, uintptr(unsafe.Pointer(&f.fprog)), 0, 0, 0); r.errno != 0 {
			break
		}
		r.installed++
	}
	if r.installed == len(filters) {
		r.value = invoke(c)
		r.returned = true
	}
	syscall.RawSyscall6(syscall.SYS_EXIT_GROUP, 0, 0, 0, 0, 0, 0)
	// The stack has refused even that.
	for {
		*nowhere = 0
	}
}

//go:nosplit
func invoke(c *call) int64 {
	if c.Compat {
		return int64(int32(compatCall(c.Number, &c.Args)))
	}
	value, _, errno := syscall.RawSyscall6(c.Number, c.Args[0], c.Args[1], c.Args[2], c.Args[3], c.Args[4], c.Args[5])
	if errno != 0 {
		return -int64(errno)
	}
	return int64(value)
}
