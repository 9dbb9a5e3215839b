package main

import (
	"os"
	"runtime"
	"syscall"
)

// openSupervisor returns a pidfd of our parent. A parent-death signal would follow one of its threads, not the process.
// Only a pid from the request shows a supervisor that died before the launcher got this far.
func openSupervisor(pid int) (int, error) {
	if pid == 0 {
		pid = os.Getppid()
	}
	fd, err := call(sysPidfdOpen, uintptr(pid))
	if os.Getppid() != pid {
		return 0, stepErrorf("supervision", "process %d is not the launcher's parent", pid)
	}
	return fd, inStep("supervision", err)
}

// obey passes on what the launcher is told, since the program is in a session of its own and hears none of it.
// The supervisor's death counts as a hangup.
func obey(box *sandbox, supervisor int) error {
	next, err := catchSignals(syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGTSTP)
	if err != nil {
		return inStep("supervision", err)
	}
	go func() {
		waiterFor(supervisor)()
		box.abort(cancelled(syscall.SIGHUP))
	}()
	go func() {
		s := next()
		for ; s == syscall.SIGTSTP; s = next() {
			suspend(box)
		}
		box.abort(cancelled(s))
	}()
	return nil
}

// suspend stops the program and the launcher, and returns when the launcher is continued.
func suspend(box *sandbox) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	box.signal(syscall.SIGSTOP)
	syscall.Tgkill(os.Getpid(), syscall.Gettid(), syscall.SIGSTOP) // to this thread, which so stops before it goes on
	box.signal(syscall.SIGCONT)
}
