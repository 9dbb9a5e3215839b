// Command subject is what the launcher's tests confine. Each argument is one action, such as "read /home/file", and
// prints one line: "ok", a value, or the error. Its runtime is the stock one, with threads.
package main

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unsafe"
)

func init() { runtime.LockOSThread() }

func main() {
	if os.Args[1] == "under" {
		under(os.Args[2], os.Args[3:])
	}
	for _, action := range os.Args[1:] {
		words := strings.Split(action, " ")
		value, err := act(words[0], words[1:])
		if errno := syscall.Errno(0); errors.As(err, &errno) {
			value = errno
		} else if err != nil {
			value = err
		} else if value == nil {
			value = "ok"
		}
		fmt.Println(value)
	}
}

func act(verb string, args []string) (any, error) {
	switch verb {
	case "read":
		text, err := os.ReadFile(args[0])
		return string(text), err
	case "write":
		return nil, os.WriteFile(args[0], make([]byte, number(args[1])), 0o600)
	case "list":
		entries, err := os.ReadDir(args[0])
		names := []string{}
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names, err
	case "readlink":
		return os.Readlink(args[0])
	case "status":
		text, err := os.ReadFile("/proc/self/status")
		_, rest, _ := strings.Cut(string(text), "\n"+args[0]+":")
		value, _, _ := strings.Cut(rest, "\n")
		return strings.TrimSpace(value), err
	case "context":
		folder, err := os.Getwd()
		host, _ := os.Hostname()
		return fmt.Sprintln(os.Args[0], os.Environ(), folder, host, os.Getpid(), os.Getuid()), err
	case "descriptors":
		return descriptors(), nil
	case "run":
		command := exec.Command(args[0], args[1:]...)
		command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
		return nil, command.Run()
	case "bind":
		socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
		if err == nil {
			err = syscall.Bind(socket, &syscall.SockaddrInet4{Port: number(args[0])})
		}
		return nil, err
	case "chroot":
		return nil, syscall.Chroot("/")
	case "syscall":
		return nil, rawCall(args)
	case "thread-syscall":
		done := make(chan error)
		go func() { done <- rawCall(args) }()
		return nil, <-done
	case "filter":
		return nil, install(args[0])
	case "cat":
		_, err := io.Copy(os.Stdout, os.Stdin)
		return nil, err
	case "take":
		text := make([]byte, number(args[0]))
		_, err := io.ReadFull(os.Stdin, text)
		return string(text), err
	case "stderr":
		_, err := fmt.Fprintln(os.Stderr, strings.Join(args, " "))
		return nil, err
	}
	end(verb, args)
	return nil, nil
}

// end holds the actions that do not return if the launcher does its job.
func end(verb string, args []string) {
	switch verb {
	case "exit":
		os.Exit(number(args[0]))
	case "sleep":
		fmt.Println("sleeping")
		time.Sleep(5 * time.Minute)
	case "spin":
		for {
		}
	case "flood":
		signal.Ignore(syscall.SIGPIPE)
		for {
			syscall.Write(1, []byte("0123456789"))
		}
	case "raise", "fault":
		byDefault := [4]uint64{}
		syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(number(args[0])), uintptr(unsafe.Pointer(&byDefault)), 0, 8, 0, 0)
		if verb == "fault" {
			*nowhere = 0
		}
		syscall.Tgkill(os.Getpid(), syscall.Gettid(), syscall.Signal(number(args[0])))
	default:
		panic(verb)
	}
}

var nowhere *int

func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return n
}

func rawCall(args []string) error {
	var a [4]uintptr
	for i, arg := range args {
		a[i] = uintptr(number(arg))
	}
	if _, _, errno := syscall.RawSyscall(a[0], a[1], a[2], a[3]); errno != 0 {
		return errno
	}
	return nil
}

// descriptors lists those that were inherited. What the Go runtime opens is close-on-exec.
func descriptors() (open []string) {
	for fd := range 1024 {
		flags, _, errno := syscall.RawSyscall(syscall.SYS_FCNTL, uintptr(fd), syscall.F_GETFD, 0)
		if errno != 0 || flags&syscall.FD_CLOEXEC != 0 {
			continue
		}
		var fs syscall.Statfs_t
		syscall.Fstatfs(fd, &fs)
		kind := map[int64]string{0x50495045: "pipe", 0x1cd1: "terminal"}[fs.Type]
		open = append(open, fmt.Sprint(fd, ":", kind))
	}
	return open
}

func install(encoded string) error {
	const setNoNewPrivileges, modeFilter = 38, 2
	filter, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return err
	}
	program := syscall.SockFprog{Len: uint16(len(filter) / 8), Filter: (*syscall.SockFilter)(unsafe.Pointer(&filter[0]))}
	syscall.RawSyscall(syscall.SYS_PRCTL, setNoNewPrivileges, 1, 0)
	if _, _, errno := syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_SECCOMP, modeFilter, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}

// under execs a command beneath a filter, with which a test makes one of the launcher's own calls fail.
func under(filter string, command []string) {
	if err := install(filter); err != nil {
		panic(err)
	}
	panic(syscall.Exec(command[0], command, nil))
}
