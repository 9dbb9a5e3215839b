package ld

import (
	"cmd/link/internal/loader"
	"io"
	"os"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
)

// The launcher follows the first thread, so that one must be the one to exec.
func init() { runtime.LockOSThread() }

// StandBy waits in a sandbox that was made ahead of its build.
//
//	standby [FOLDER:FOLDER... PACKAGE...]
//
// It prints a newline, reads ahead those packages and all that they import, and then takes a command from standard
// input, with a NUL after each word. If the command is link, it returns with that as the process's arguments. Any other
// is a program in /tools, which takes its place.
func StandBy() {
	os.Stdout.WriteString("\n")
	if len(os.Args) > 1 {
		prepareHeap()
		readAhead(strings.Split(os.Args[1], ":"), os.Args[2:])
	}
	input, err := io.ReadAll(os.Stdin)
	words, whole := strings.CutSuffix(string(input), "\x00")
	if err != nil || !whole {
		Exitf("no command came")
	}
	if os.Args = strings.Split(words, "\x00"); os.Args[0] != "link" {
		Exitf("%v", syscall.Exec("/tools/"+os.Args[0], os.Args, os.Environ()))
	}
}

// reportDone prints a NUL if the program is written, so that nobody waits while the kernel takes this process apart.
func reportDone() {
	if nerrors == 0 {
		os.Stdout.WriteString("\x00")
	}
}

// readAhead passes over a package that is not compiled yet or cannot be read. The link itself reports what it needs.
func readAhead(folders, packages []string) {
	seen := map[string]bool{}
	for i := 0; i < len(packages); i++ {
		name := packages[i]
		if seen[name] {
			continue
		}
		seen[name] = true
		for _, folder := range folders {
			if imports, err := loader.ReadAhead(path.Join(folder, name+".a")); err == nil {
				packages = append(packages, imports...)
				break
			}
		}
	}
}

var ballast []byte

// prepareHeap has the kernel supply the memory of a usual link now, in huge pages if it has them.
func prepareHeap() {
	const bytes, hugePages = 40 << 20, 14
	ballast = make([]byte, bytes)
	syscall.Madvise(ballast, hugePages)
	for i := 0; i < bytes; i += os.Getpagesize() {
		ballast[i] = 1
	}
	// The runtime keeps free memory in proportion to the growth of the heap's goal since the last collection.
	percent := debug.SetGCPercent(0)
	ballast = nil
	runtime.GC()
	debug.SetGCPercent(percent)
}

// growInMemory leaves room for the symbol table, which comes after what the linker has measured.
func (out *OutBuf) growInMemory(size int) {
	out.heap = append(make([]byte, 0, size+size/4), out.heap...)[:size]
}
