package main

import (
	"errors"
	"fmt"
	"syscall"
	"unsafe"
)

// A script is a list of system calls that the launcher prepares and a child makes. The child needs no Go runtime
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
	want         int // the result that it must have, or anySuccess
}

const (
	anySuccess = -1
	unwanted   = syscall.EPROTO // what a call fails with if it succeeds with another result
)

// progress is memory that the child shares until it execs, so that reporting a failure needs no call that a filter
// could refuse.
type progress struct {
	call  int
	errno syscall.Errno
}

// add appends a call. An argument is a number, an address from pin, a string, or an earlier call's result.
func (s *script) add(detail string, number uintptr, args ...any) *scriptCall {
	values := new([7]uintptr)
	c := &scriptCall{step: s.step, detail: detail, number: number, result: &values[6], want: anySuccess}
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

// start clones a child into new namespaces.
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
	pin(c) // the child reads the script where it lies
	all, old := pin(new(^uint64(0))), pin(new(uint64))
	syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, sigSetmask, all, old, sigsetSize, 0, 0)
	c.pid = spawn(uintptr(namespaces)|sharedMemory()|syscall.CLONE_PIDFD|uintptr(syscall.SIGCHLD), pidfd, s.calls, c.progress)
	syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, sigSetmask, old, 0, sigsetSize, 0, 0)
	if c.pid < 0 {
		return nil, inStep("namespaces", fmt.Errorf("clone: %w", syscall.Errno(-c.pid)))
	}
	c.pidfd = int(*pidfd)
	return c, nil
}

// sharedMemory lets the child use the launcher's memory until it execs, as posix_spawn does, which spares copying it.
// Before Linux 5.16, a child that its filter killed would take all who share its memory along (see zap_threads), and
// nobody could say why the launch failed. Landlock's second ABI came later than that.
func sharedMemory() uintptr {
	if abi, _ := landlockABI(); abi < 2 {
		return 0
	}
	return syscall.CLONE_VM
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

// spawn clones a child that makes the calls, and returns its pid or a negative errno. The child may share this memory,
// so it uses no stack, and writes only its progress and the calls' results. Every signal must be blocked.
// It uses clone, since container runtimes answer clone3 with ENOSYS.
func spawn(flags uintptr, pidfd *int32, calls []*scriptCall, p *progress) int
