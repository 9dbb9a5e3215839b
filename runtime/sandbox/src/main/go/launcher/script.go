package main

import (
	"errors"
	"fmt"
	"syscall"
	"unsafe"
)

// A script is a list of system calls that the launcher prepares and a forked child makes. The child needs no Go runtime
// for that, so it has one thread, and no filter has to allow futex or clone for the launcher's sake.
type script struct {
	calls []*scriptCall
	step  string // the step to which new calls belong
	err   error
}

type scriptCall struct {
	step, detail string
	number       uintptr
	args         [6]*uintptr
	result       *uintptr
	want         int // the result that it must have, or -1 for any success
}

// progress is memory that the child shares until it execs, so that reporting a failure needs no call that a filter
// could refuse.
type progress struct {
	call  int
	errno syscall.Errno
}

// add appends a call. An argument is a number, an address from pin, a string, or an earlier call's result.
func (s *script) add(detail string, number uintptr, args ...any) *scriptCall {
	values := new([7]uintptr)
	c := &scriptCall{step: s.step, detail: detail, number: number, result: &values[6], want: -1}
	for i := range c.args {
		c.args[i] = &values[i]
	}
	for i, arg := range args {
		switch arg := arg.(type) {
		case int:
			values[i] = uintptr(arg)
		case uintptr:
			values[i] = arg
		case string:
			text, err := syscall.BytePtrFromString(arg)
			s.refuseNul(detail, err)
			values[i] = pin(text)
		case []string:
			list, err := syscall.SlicePtrFromStrings(arg)
			s.refuseNul(detail, err)
			values[i] = pin(unsafe.SliceData(list))
		default:
			c.args[i] = arg.(*uintptr)
		}
	}
	s.calls = append(s.calls, c)
	return c
}

func (s *script) refuseNul(detail string, err error) {
	if err != nil && s.err == nil {
		s.err = stepErrorf(s.step, "%s: text holds a NUL character", detail)
	}
}

// await makes the child wait for a byte from the launcher. If the launcher dies instead, the child fails.
func (s *script) await(barrier int) {
	s.add("wait for the launcher", syscall.SYS_READ, barrier, pin(new(byte)), 1).want = 1
}

// A child runs a script.
type child struct {
	pid, pidfd int
	script     *script
	progress   *progress
}

// start forks a child into new namespaces.
func (s *script) start(namespaces uint64) (*child, error) {
	if s.err != nil {
		return nil, s.err
	}
	page, err := syscall.Mmap(-1, 0, int(unsafe.Sizeof(progress{})), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED|syscall.MAP_ANON)
	if err != nil {
		return nil, inStep("namespaces", err)
	}
	c := &child{script: s, progress: (*progress)(unsafe.Pointer(&page[0]))}
	pidfd := new(int32)
	pid, errno := fork(uintptr(namespaces)|syscall.CLONE_PIDFD|uintptr(syscall.SIGCHLD), pin(pidfd), s.calls, c.progress)
	if errno != 0 {
		return nil, inStep("namespaces", fmt.Errorf("clone: %w", errno))
	}
	c.pid, c.pidfd = int(pid), int(*pidfd)
	return c, nil
}

func (c *child) signal(s syscall.Signal) { call(sysPidfdSendSignal, uintptr(c.pidfd), uintptr(s)) }

func (c *child) kill() { c.signal(syscall.SIGKILL) }

// failure explains a child that ended before it could exec.
func (c *child) failure(how outcome) error {
	var cause error = c.progress.errno
	if c.progress.errno == 0 {
		cause = errors.New("the process ended there")
		if how.Signal == syscall.SIGSYS {
			cause = errors.New("the bundle's own filter refuses this call")
		}
	}
	last := c.script.calls[c.progress.call]
	return stepErrorf(last.step, "%s: %w", last.detail, cause)
}

var nowhere *int

// fork's child must never enter the Go runtime: no allocation, stack growth, pointer store or signal handler.
// It uses clone, since container runtimes answer clone3 with ENOSYS.
//
//go:nosplit
//go:norace
func fork(flags, pidfd uintptr, calls []*scriptCall, p *progress) (uintptr, syscall.Errno) {
	all, old := ^uint64(0), uint64(0)
	syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, sigSetmask, uintptr(unsafe.Pointer(&all)), uintptr(unsafe.Pointer(&old)), sigsetSize, 0, 0)
	pid, _, errno := syscall.RawSyscall6(syscall.SYS_CLONE, flags, 0, pidfd, 0, 0, 0)
	if pid != 0 || errno != 0 {
		syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, sigSetmask, uintptr(unsafe.Pointer(&old)), 0, sigsetSize, 0, 0)
		return pid, errno
	}
	for i, c := range calls {
		p.call = i
		value, _, errno := syscall.RawSyscall6(c.number, *c.args[0], *c.args[1], *c.args[2], *c.args[3], *c.args[4], *c.args[5])
		if errno == 0 && c.want >= 0 && value != uintptr(c.want) {
			errno = syscall.EPROTO
		}
		if errno != 0 {
			p.errno = errno
			break
		}
		*c.result = value
	}
	for {
		syscall.RawSyscall6(syscall.SYS_EXIT_GROUP, statusFailed, 0, 0, 0, 0, 0)
		*nowhere = 0 // a filter answered exit_group with an errno
	}
}
