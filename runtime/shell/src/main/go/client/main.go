// Command client is Joulebox's one program inside the shell's sandbox. Its name selects its job:
//
//	go, gofmt, python3, ...     ask the dispatcher to do that command
//	dispatch COMMAND [ARG...]   the same, for any command
//	ps [ARG...]                 has the dispatcher write the table of processes, and becomes the host's ps
//	files read|write|list PATH  one file operation for the supervisor, which opens nothing in a home itself
//
// Nothing trusts it: whatever it can say, so can any other process of the shell.
package main

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
)

const (
	statusUsage  = 2
	statusFailed = 125
)

// called is the name of the command.
var called = path.Base(os.Args[0])

func main() {
	// The shell's filter has no epoll, which Go needs for timers: so no collector, and no os.Open.
	debug.SetGCPercent(-1)
	runtime.GOMAXPROCS(1)
	args := os.Args[1:]
	switch {
	case called == "files":
		os.Exit(fileOperation(args))
	case called == "ps":
		fmt.Fprintln(os.Stderr, "ps:", listProcesses())
		os.Exit(statusFailed)
	case called == "dispatch" && len(args) == 0:
		fmt.Fprintln(os.Stderr, "usage: dispatch COMMAND [ARG...]")
		os.Exit(statusUsage)
	case called == "dispatch":
		called, args = args[0], args[1:]
	}
	exit(command(args))
}

func exit(status int, err error) {
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", called, err)
	}
	os.Exit(status)
}

func command(args []string) (int, error) {
	if called == "go" && len(args) >= 2 && args[0] == "-C" {
		if err := os.Chdir(args[1]); err != nil {
			return 1, err
		}
		args = args[2:]
	}
	directory, err := syscall.Getwd()
	if err != nil {
		return statusFailed, fmt.Errorf("the working directory is gone: %w", err)
	}
	r := &request{Command: called, Arguments: args, Directory: directory, Environment: os.Environ()}
	switch {
	case called == "go" && len(args) >= 2 && args[0] == "mod" && args[1] == "init":
		return initModule(directory, args[2:])
	case called == "go" && slices.Equal(args, []string{"list", "-m"}):
		return printModule(directory)
	case called == "go" && len(args) >= 2 && args[0] == "tool" && args[1] == "cover":
		return printCoverage(directory, args[2:])
	case called == "go" && len(args) > 0 && args[0] == "env":
		return printSettings(directory, args[1:])
	case called == "go" && len(args) > 0:
		r.Packages = findPackages(directory, args)
	case called == "pytest" || called == "py.test":
		// Unlike python3 -m pytest, it does not put the working directory on sys.path.
		r.Command, r.Arguments = "python3", append([]string{"-P", "-m", "pytest"}, args...)
		fallthrough
	case called == "python" || called == "python3":
		if err := r.addPython(); err != nil {
			return statusUsage, err
		}
	}
	return r.send()
}

// listProcesses returns only if it fails.
func listProcesses() error {
	r := &request{Command: "processes", Arguments: []string{fmt.Sprint(os.Getpid())}, Directory: "/"}
	if status, err := r.send(); err != nil {
		return err
	} else if status != 0 {
		os.Exit(status)
	}
	// proc lists processes by pid, and a folder in no order. ps takes one order, and none with -q or a question about itself.
	args := os.Args
	if !regexp.MustCompile(`[kOqV]|^L|--(sort|help|info|version)`).MatchString(strings.Join(args[1:], " ")) {
		args = append(args, "--sort=pid")
	}
	return syscall.Exec("/usr/libexec/joulebox/ps", args, os.Environ())
}

// open gives a file that is not registered with Go's poller, and does not wait for the other end of a FIFO.
func open(name string, flags int, mode uint32) (*os.File, error) {
	fd, err := syscall.Open(name, flags|syscall.O_CLOEXEC|syscall.O_NONBLOCK, mode)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: name, Err: err}
	}
	syscall.SetNonblock(fd, false)
	return os.NewFile(uintptr(fd), name), nil
}
