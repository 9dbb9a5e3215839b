// Command launcher runs one program under one policy bundle. It holds no policy of its own.
//
//	launcher [--consume] BUNDLE REQUEST RESULT
//	launcher --probe
//
// How the run ended is written to RESULT, which the program cannot reach; descriptors 0 to 2 are the program's alone.
// With --consume, the three files and their folder are removed once they are open, before the program starts.
// --probe prints what the kernel offers.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

func main() {}

// The parent-death signal and ptrace both belong to a thread. Go keeps init on the first one, so all the work is done
// here: runtime.LockOSThread would start one more thread.
func init() {
	status, err := run(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "launcher:", err)
		status = statusFailed
	}
	os.Exit(status)
}

func run(args []string) (int, error) {
	if len(args) == 1 && args[0] == "--probe" {
		return 0, json.NewEncoder(os.Stdout).Encode(probe())
	}
	consume := len(args) > 0 && args[0] == "--consume"
	if consume {
		args = args[1:]
	}
	if len(args) != 3 {
		return 0, errors.New("usage: launcher [--consume] BUNDLE REQUEST RESULT")
	}
	out, err := syscall.Open(args[2], syscall.O_WRONLY|syscall.O_CREAT|syscall.O_TRUNC|syscall.O_CLOEXEC, 0o600)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", args[2], err)
	}

	var b bundle
	var r request
	var res result
	var p *program
	// Copying and hashing the program take longest, so they begin before the bundle is read.
	if err = readStrictly("request", args[1], &r); err == nil {
		p = openProgram(&r)
	}
	err = cmp.Or(readStrictly("bundle", args[0], &b), err)
	if consume {
		for _, name := range append(args, filepath.Dir(args[2])) {
			if e := os.Remove(name); err == nil {
				err = inStep("request", e)
			}
		}
	}
	if err == nil {
		res, err = launch(&b, &r, p)
	}
	if err != nil {
		res.outcome = failed(err)
	}
	return res.exitStatus(), writeAll(out, res.marshal())
}

// features is the answer to --probe. An error is the kernel's, and empty when the feature works.
type features struct {
	LandlockABI   int    `json:"landlockAbi"`
	LandlockError string `json:"landlockError"`
	SeccompError  string `json:"seccompError"`
}

func probe() (f features) {
	var err error
	if f.LandlockABI, err = landlockABI(); err != nil {
		f.LandlockError = err.Error()
	}
	const getActionAvailable = 2
	killProcess := uint32(0x80000000)
	if _, err := call(sysSeccomp, getActionAvailable, 0, pin(&killProcess)); err != nil {
		f.SeccompError = err.Error()
	}
	return f
}
