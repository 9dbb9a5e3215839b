package main

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"syscall"
)

const (
	bundleVersion   = 2
	instructionSize = 8
	maxInstructions = 4096
)

// A bundle is the whole policy: the same document that the analyzer reads.
type bundle struct {
	Version int    `json:"bundleVersion"`
	Arch    string `json:"arch"`
	Program *struct {
		SHA256    string `json:"sha256"`
		Toolchain string `json:"toolchain"`
	} `json:"program,omitempty"`
	// The launcher installs the first stage. The program installs the others.
	Stages []struct {
		Name    string   `json:"name"`
		Seccomp [][]byte `json:"seccomp"`
	} `json:"stages"`
	Namespaces      []string     `json:"namespaces"`
	Capabilities    []string     `json:"capabilities"`
	NoNewPrivileges bool         `json:"noNewPrivileges"`
	Mounts          []mount      `json:"mounts"`
	Landlock        landlock     `json:"landlock"`
	Descriptors     []descriptor `json:"descriptors"`
	Limits          limits       `json:"limits"`
	// Brokers are reached through the mounts and descriptors, so naming one grants nothing.
	Brokers []struct {
		Name        string `json:"name"`
		Description string `json:"description"`
	} `json:"brokers"`
	Tasks int `json:"tasks"`
}

// A request is what belongs to one run. Nothing in it widens the policy.
type request struct {
	// Sealed is a host file, to run from a sealed copy in memory. Path is a file inside the sandbox.
	Sealed      string            `json:"sealed,omitempty"`
	Path        string            `json:"path,omitempty"`
	Checkpoints string            `json:"checkpoints,omitempty"` // a host file that speeds up the hash of Sealed: see digest
	Argv        []string          `json:"argv"`
	Env         []string          `json:"env"`
	Cwd         string            `json:"cwd"`
	Contents    map[string]string `json:"contents"` // a host path for each mount's content
	Supervisor  int               `json:"supervisor,omitempty"`
	ReadFilters bool              `json:"readFilters,omitempty"` // lets a test compare the kernel's with the bundle's
	StreamOwner *streamOwner      `json:"streamOwner,omitempty"`
	Cgroup      string            `json:"cgroup,omitempty"` // a cgroup v2 folder for the program to join
}

var namespaceFlags = map[string]uint64{
	"cgroup": syscall.CLONE_NEWCGROUP,
	"ipc":    syscall.CLONE_NEWIPC,
	"mount":  syscall.CLONE_NEWNS,
	"net":    syscall.CLONE_NEWNET,
	"pid":    syscall.CLONE_NEWPID,
	"user":   syscall.CLONE_NEWUSER,
	"uts":    syscall.CLONE_NEWUTS,
}

func (b *bundle) checkVersion() error {
	if b.Version < 1 || b.Version > bundleVersion {
		return stepErrorf("bundle", "its version is %d, and this launcher knows only 1 to %d", b.Version, bundleVersion)
	}
	return nil
}

// check refuses what the launcher cannot enforce.
func (b *bundle) check() error {
	if err := b.checkVersion(); err != nil {
		return err
	}
	for _, check := range []func() error{
		b.checkProcess,
		b.checkStages,
		b.Limits.check,
		b.Landlock.check,
		func() error { return checkMounts(b.Mounts) },
		func() error { return checkDescriptors(b.Descriptors) },
	} {
		if err := check(); err != nil {
			return inStep("bundle", err)
		}
	}
	return nil
}

func (b *bundle) checkProcess() error {
	switch {
	case b.Arch != hostArch:
		return fmt.Errorf("it is for %s, and this machine is %s", b.Arch, hostArch)
	case len(b.Capabilities) > 0:
		return fmt.Errorf("the launcher grants no capability, and it asks for %v", b.Capabilities)
	case !b.NoNewPrivileges:
		return fmt.Errorf("noNewPrivileges must be true")
	case b.Tasks != 1:
		return fmt.Errorf("tasks must be 1")
	}
	for _, name := range []string{"user", "mount", "pid"} {
		if !slices.Contains(b.Namespaces, name) {
			return fmt.Errorf("the %s namespace is required", name)
		}
	}
	_, err := bits(namespaceFlags, "namespace", b.Namespaces)
	return err
}

func (b *bundle) checkStages() error {
	if len(b.Stages) == 0 || len(b.Stages[0].Seccomp) == 0 {
		return fmt.Errorf("the first stage has no filter")
	}
	for _, stage := range b.Stages {
		for _, filter := range stage.Seccomp {
			if len(filter) == 0 || len(filter)%instructionSize != 0 || len(filter) > maxInstructions*instructionSize {
				return fmt.Errorf("a filter of stage %q is not 1 to %d instructions", stage.Name, maxInstructions)
			}
		}
	}
	return nil
}

func (r *request) check(b *bundle) error {
	switch {
	case (r.Sealed == "") == (r.Path == ""):
		return stepErrorf("request", "it needs one of sealed and path")
	case len(r.Argv) == 0:
		return stepErrorf("request", "argv is empty")
	case !path.IsAbs(r.Cwd):
		return stepErrorf("request", "cwd %q is not absolute", r.Cwd)
	case b.Program != nil && r.Sealed == "":
		return stepErrorf("request", "the bundle names its program's hash, which only a sealed launch can check")
	}
	return nil
}

// bits unites the values of names.
func bits(table map[string]uint64, what string, names []string) (all uint64, err error) {
	for _, name := range names {
		value, known := table[name]
		if !known {
			return 0, fmt.Errorf("cannot enforce the %s %q", what, name)
		}
		all |= value
	}
	return all, nil
}

// checkPath admits only paths whose text says where they lead.
func checkPath(what, p string) error {
	if !path.IsAbs(p) || path.Clean(p) != p || strings.ContainsRune(p, 0) {
		return fmt.Errorf("%s %q is not a plain absolute path", what, p)
	}
	return nil
}
