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

// watch reports the folder's size again and again, and the load below each launcher whenever their sum reaches a limit.
func watch(folder string, maxFiles int64, limit load) error {
	var launchers atomic.Pointer[[]int]
	launchers.Store(new([]int))
	var walking sync.Mutex
	report := func(ticket int) time.Duration {
		walking.Lock()
		defer walking.Unlock()
		begun := time.Now()
		var processes []int
		for _, launcher := range *launchers.Load() {
			processes = append(append(processes, launcher), descendants(launcher)...)
		}
		u, err := measure(folder, maxFiles, processes)
		if err != nil {
			fail(err)
		}
		emit(event{"event": "disk", "ticket": ticket, "bytes": u.bytes, "files": u.files})
		return time.Since(begun)
	}
	go func() {
		// A large home is walked for at most a quarter of the time.
		for took := time.Duration(0); ; took = report(0) {
			time.Sleep(max(period, 3*took))
		}
	}()
	go func() {
		for range time.Tick(period) {
			checkLoad(*launchers.Load(), limit)
		}
	}()
	obey(func(order struct {
		Launchers *[]int
		Ticket    int // asks for a report, begun after this order
	}) {
		if order.Launchers != nil {
			launchers.Store(order.Launchers)
		} else {
			go report(order.Ticket)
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
