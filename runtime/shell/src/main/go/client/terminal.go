package main

import (
	"os"
	"runtime"
	"syscall"
	"unsafe"
)

var inputIsTerminal = isTerminal(0)

// relayTerminal needs the first thread, and only init can keep the main goroutine there.
func init() {
	if inputIsTerminal {
		runtime.LockOSThread()
	}
}

func isTerminal(fd uintptr) bool {
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, fd, syscall.TCGETS, uintptr(unsafe.Pointer(new(syscall.Termios))))
	return errno == 0
}

// relayTerminal copies what is typed, to its end, and leaves to the shell a line that follows Ctrl-Z or Ctrl-C.
//
// A read that is waiting would take that line: it looks for input before it looks for signals (see n_tty_read). So this
// waits in poll. The kernel gives a signal to the first thread if it can, and so this one acts on it before it reads.
func relayTerminal(to *os.File) {
	defer to.Close()
	buffer := make([]byte, 32<<10)
	for {
		syscall.Read(0, nil) // stops a background job, which poll would not
		// A stop comes as the first poll returns. By the time that it ends, the shell has taken the line.
		if !hasInput(nil) || !hasInput(&syscall.Timespec{}) {
			continue
		}
		n, err := os.Stdin.Read(buffer)
		if err != nil {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

// hasInput is also true if a read would fail. A nil timeout waits for input or a signal.
func hasInput(timeout *syscall.Timespec) bool {
	const pollIn = 1
	watched := struct {
		fd               int32
		events, returned int16
	}{events: pollIn}
	ready, _, errno := syscall.Syscall6(syscall.SYS_PPOLL, uintptr(unsafe.Pointer(&watched)), 1, uintptr(unsafe.Pointer(timeout)), 0, 0, 0)
	return ready != 0 && errno != syscall.EINTR
}
