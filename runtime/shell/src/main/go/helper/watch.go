package main

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const period = 50 * time.Millisecond

// A load is what some processes take.
type load struct {
	Tasks int64 `json:"tasks"`
	Bytes int64 `json:"bytes"`
}

// A roster names the launchers of a session's sandboxes: all, and those whose sandboxes can write.
type roster struct{ Launchers, Writers []int }

// watch reports the folder's size again and again, and the load below each launcher whenever their sum reaches a limit.
func watch(folder string, room amount, limit load) error {
	var busy atomic.Pointer[roster]
	busy.Store(new(roster))
	// The kernel's bound lies further out, so that a run is stopped, and told why, before its writes fail.
	defer bindToProject(folder, room.plus(amount{room.bytes / 5, room.files / 5}))()
	q, err := newQuota(folder, room, busy.Load)
	if err != nil {
		return err
	}
	go q.guard()
	go q.patrol()
	go func() {
		for range time.Tick(period) {
			checkLoad(busy.Load().Launchers, limit)
		}
	}()
	obey(func(order struct {
		roster
		Ticket int // asks for a report, begun after this order
	}) {
		if order.Ticket == 0 {
			busy.Store(&order.roster)
		} else {
			go q.count(order.Ticket)
		}
	})
	return nil
}

func checkLoad(launchers []int, limit load) {
	// The quick figure counts a page once for each process that shares it, so the slow one has the last word.
	_, total := loadsOf(launchers, "status", "RssAnon", "RssShmem", "VmSwap")
	if total.Tasks < limit.Tasks && total.Bytes <= limit.Bytes {
		return
	}
	loads, total := loadsOf(launchers, "smaps_rollup", "Pss_Anon", "Pss_Shmem", "SwapPss")
	if total.Bytes > limit.Bytes {
		emit(event{"event": "bytes", "loads": loads})
	} else if total.Tasks >= limit.Tasks {
		emit(event{"event": "tasks", "loads": loads})
	}
}

func loadsOf(launchers []int, file string, fields ...string) (loads map[int]load, total load) {
	loads = map[int]load{}
	for _, launcher := range launchers {
		var l load
		for _, pid := range descendants(launcher) {
			l.Tasks += int64(len(namesIn(procPath(pid, "task"))))
			l.Bytes += sumOf(procPath(pid, file), fields...) << 10
		}
		loads[launcher] = l
		total = load{total.Tasks + l.Tasks, total.Bytes + l.Bytes}
	}
	return loads, total
}

var kernelListsChildren = sync.OnceValue(func() bool {
	_, err := os.Stat("/proc/thread-self/children")
	return err == nil
})

func descendants(ancestor int) []int {
	childrenOf := listedChildren
	if !kernelListsChildren() {
		families := map[int][]int{}
		for _, pid := range numbers(namesIn("/proc")) {
			parent := int(sumOf(procPath(pid, "status"), "PPid"))
			families[parent] = append(families[parent], pid)
		}
		childrenOf = func(pid int) []int { return families[pid] }
	}
	found := []int{ancestor}
	for i := 0; i < len(found); i++ {
		for _, child := range childrenOf(found[i]) {
			if !slices.Contains(found, child) {
				found = append(found, child)
			}
		}
	}
	return found[1:]
}

func listedChildren(pid int) (children []int) {
	for _, task := range namesIn(procPath(pid, "task")) {
		text, _ := os.ReadFile(procPath(pid, "task", task, "children"))
		children = append(children, numbers(strings.Fields(string(text)))...)
	}
	return children
}

// sumOf adds up some of a file's lines of the form "Name: number".
func sumOf(file string, fields ...string) (sum int64) {
	text, _ := os.ReadFile(file)
	for line := range strings.Lines(string(text)) {
		if name, rest, _ := strings.Cut(line, ":"); slices.Contains(fields, name) {
			for _, n := range numbers(strings.Fields(rest)) {
				sum += int64(n)
			}
		}
	}
	return sum
}

func numbers(words []string) (found []int) {
	for _, word := range words {
		if n, err := strconv.Atoi(word); err == nil {
			found = append(found, n)
		}
	}
	return found
}

func namesIn(folder string) []string {
	file, err := os.Open(folder)
	if err != nil {
		return nil
	}
	defer file.Close()
	names, _ := file.Readdirnames(0)
	return names
}

func procPath(pid int, names ...string) string {
	return filepath.Join(append([]string{"/proc", strconv.Itoa(pid)}, names...)...)
}
