package main

import (
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"
)

// How long a cancelled launcher is waited for, as in Cancellation.java.
const patience = 30 * time.Second

// An ending treats signals as the JVM does. SIGHUP, SIGINT and SIGTERM cancel the run and give the exit status, SIGQUIT
// is left to the launcher, and the others have their default effect.
type ending struct {
	signals  chan os.Signal
	received atomic.Int32
}

func awaitEnding() *ending {
	e := &ending{signals: make(chan os.Signal, 1)}
	for _, s := range []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(e.signals, s)
		}
	}
	signal.Notify(make(chan os.Signal), syscall.SIGQUIT)
	// Go would swallow these.
	var byDefault [4]uint64
	for _, s := range []syscall.Signal{syscall.SIGUSR1, syscall.SIGALRM, syscall.SIGXCPU, syscall.SIGVTALRM, syscall.SIGIO, syscall.SIGPWR} {
		syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(s), uintptr(unsafe.Pointer(&byDefault)), 0, 8, 0, 0)
	}
	return e
}

// cancels names the launcher, which also gets a signal that came before it started.
func (e *ending) cancels(pidfd int) {
	const pidfdSendSignal = 424
	go func() {
		s := (<-e.signals).(syscall.Signal)
		e.received.Store(int32(s))
		syscall.Syscall6(pidfdSendSignal, uintptr(pidfd), uintptr(syscall.SIGTERM), 0, 0, 0, 0)
		time.Sleep(patience)
		os.Exit(128 + int(s))
	}()
}

// signal is the one that cancelled the run, or 0.
func (e *ending) signal() syscall.Signal { return syscall.Signal(e.received.Load()) }
