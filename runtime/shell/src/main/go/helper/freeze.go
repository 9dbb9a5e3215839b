package main

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A freezer stops sandboxes for a while. It holds each process by a pidfd, so no signal goes astray.
type freezer struct {
	stopped []*os.Process // parents first
}

// freeze stops all that runs below the launchers. Called again, it stops what has begun or been continued since.
func (f *freezer) freeze(launchers []int) {
	patience := time.Now().Add(period)
	for _, launcher := range launchers {
		family := append([]int{launcher}, descendants(launcher)...)
		for _, pid := range family[1:] {
			if at := slices.IndexFunc(f.stopped, func(p *os.Process) bool { return p.Pid == pid }); at >= 0 {
				f.stopped[at].Signal(syscall.SIGSTOP)
			} else if process, err := os.FindProcess(pid); err == nil {
				parent := int(sumOf(procPath(pid, "status"), "PPid"))
				// A shell with job control would take a child that stopped before it for a suspended job.
				for parent != launcher && isAwake(parent) && time.Now().Before(patience) {
					time.Sleep(100 * time.Microsecond)
				}
				// The pid may have passed to a stranger. A process that the session has stopped is to stay so.
				if slices.Contains(family, parent) && !isStopping(pid) {
					process.Signal(syscall.SIGSTOP)
					f.stopped = append(f.stopped, process)
				} else {
					process.Release()
				}
			}
		}
	}
}

func isAwake(pid int) bool { return strings.ContainsAny(statusOf(pid, "State"), "RS") }

// isStopping reads what is pending first, since that is what comes first.
func isStopping(pid int) bool {
	pending, _ := strconv.ParseUint(statusOf(pid, "ShdPnd"), 16, 64)
	return pending&(1<<(syscall.SIGSTOP-1)) != 0 || statusOf(pid, "State") == "T"
}

// statusOf is the first word of a field of the process's status.
func statusOf(pid int, field string) string {
	text, _ := os.ReadFile(procPath(pid, "status"))
	_, rest, _ := strings.Cut(string(text), "\n"+field+":\t")
	return rest[:max(strings.IndexAny(rest, " \n"), 0)]
}

// thaw takes children first, so that no parent sees its child stopped.
func (f *freezer) thaw() {
	for _, process := range slices.Backward(f.stopped) {
		process.Signal(syscall.SIGCONT)
	}
}

func (f *freezer) release() {
	for _, process := range f.stopped {
		process.Release()
	}
}
