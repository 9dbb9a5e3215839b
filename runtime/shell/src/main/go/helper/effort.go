package main

import (
	"os"
	"strings"
	"sync"
)

// An effort is the most that sandboxes can have added to a folder, going by the kernel's accounts of their processes:
// the pages that they dirtied, and the time that they spent in the kernel. A parent takes over the accounts of each
// child that it reaps.
type effort struct {
	mu   sync.Mutex
	seen map[int]amount // by launcher
	sum  amount
}

// total only grows.
func (e *effort) total(launchers []int) amount {
	e.mu.Lock()
	defer e.mu.Unlock()
	seen := map[int]amount{}
	for _, launcher := range launchers {
		var now amount
		for _, pid := range append(descendants(launcher), launcher) {
			now = now.plus(amount{sumOf(procPath(pid, "io"), "write_bytes"), kernelTicks(pid) * fastest.files / ticksPerSecond})
		}
		before := e.seen[launcher]
		seen[launcher] = amount{max(now.bytes, before.bytes), max(now.files, before.files)}
		e.sum = e.sum.plus(seen[launcher].minus(before))
	}
	e.seen = seen
	return e.sum
}

const ticksPerSecond = 100 // USER_HZ

// kernelTicks adds stime and cstime, the fields 15 and 17 of proc_pid_stat(5).
func kernelTicks(pid int) (ticks int64) {
	text, _ := os.ReadFile(procPath(pid, "stat"))
	if fields := strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:])); len(fields) > 14 {
		for _, n := range numbers([]string{fields[12], fields[14]}) {
			ticks += int64(n)
		}
	}
	return ticks
}
