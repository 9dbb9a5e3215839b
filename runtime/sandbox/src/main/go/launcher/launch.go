package main

import (
	"cmp"
	"slices"
	"syscall"
	"time"
)

const (
	sigSetmask = 2
	sigsetSize = 8
	lastSignal = 64
)

// launch runs the program to its end. After an error, the program has not run.
func launch(b *bundle, r *request, program *program) (result, error) {
	begun := time.Now()
	if err := b.check(); err != nil {
		return result{}, err
	}
	if err := r.check(b); err != nil {
		return result{}, err
	}
	if err := b.Landlock.requireABI(); err != nil {
		return result{}, err
	}
	supervisor, err := openSupervisor(r.Supervisor)
	if err != nil {
		return result{}, err
	}
	binds, err := findBinds(b.Mounts, r.Contents)
	if err != nil {
		return result{}, err
	}
	id := chooseIdentity(binds)
	// Told only after the mounts are checked, since a pseudo-filesystem among them is one cause of it.
	var unlimited error
	if _, limited := b.Limits[limitProcesses]; limited && id.isHostRoot() {
		unlimited = stepErrorf("limits", "the kernel does not limit root's processes, and these mounts need root's uid")
	}
	if err := r.StreamOwner.take(); err != nil {
		return result{}, inStep("descriptors", err)
	}
	streams, err := openStdio(b, id)
	if err != nil {
		return result{}, inStep("descriptors", err)
	}
	barrier, release, err := newPipe()
	if err != nil {
		return result{}, inStep("supervision", err)
	}

	// The child waits at the barrier twice: until it is traced and has its ids, and until its program is verified.
	s := &script{step: "supervision"}
	s.add("close the launcher's end", syscall.SYS_CLOSE, release)
	s.await(barrier)
	openBinds(s, binds)
	id.assume(s)
	s.step = "supervision"
	s.add("parent-death signal", syscall.SYS_PRCTL, syscall.PR_SET_PDEATHSIG, int(syscall.SIGKILL)) // new ids clear it
	streams.connect(s)
	if slices.Contains(b.Namespaces, "uts") {
		s.step = "namespaces"
		s.add("host name", syscall.SYS_SETHOSTNAME, "joulebox", len("joulebox"))
	}
	buildRoot(s, b.Mounts, binds)
	dropCapabilities(s)
	s.step = "working directory"
	s.add(r.Cwd, syscall.SYS_CHDIR, r.Cwd)
	b.Landlock.restrict(s)
	streams.closeOthers(s)
	b.Limits.apply(s)
	s.step = "supervision"
	s.await(barrier)
	resetSignals(s)
	installFilters(s, b.Stages[0].Seccomp)
	program.exec(s, r)

	namespaces, _ := bits(namespaceFlags, "namespace", b.Namespaces)
	c, err := s.start(namespaces)
	if err != nil {
		return result{}, err
	}
	box := newSandbox(c)
	t := &tracer{box: box, limits: b.Limits, filters: len(b.Stages[0].Seccomp), readFilters: r.ReadFilters}
	t.lastCheck = func() error { return cmp.Or(checkNoPseudo(c.pid, b.Mounts, binds), unlimited) }
	open := func() error { return inStep("supervision", writeAll(release, []byte{1})) }
	// A step that fails ends the child, which still waits at the barrier.
	perform := func(steps ...func() error) bool {
		for _, step := range steps {
			if err := step(); err != nil {
				box.stop(failed(err))
				return false
			}
		}
		return true
	}
	prepared := perform(
		t.attach,
		func() error { return id.writeMaps(c.pid) },
		func() error { return joinCgroup(r.Cgroup, c.pid) },
		open,
		func() error { return obey(box, supervisor) },
	)
	released := make(chan struct{})
	program.whenRead(func() {
		defer close(released)
		if prepared && perform(
			func() error { return program.check(b, r) },
			func() error { return inStep("descriptors", streams.attach()) },
			open,
		) {
			streams.relay(box)
			b.Limits.watch(box)
		}
		syscall.Close(release)
	})

	res := t.follow()
	<-released
	res.WallMicros, res.HostUID = time.Since(begun).Microseconds(), id.uid
	streams.finish(box)
	res.outcome = box.causeOr(res.outcome)
	return res, nil
}

// resetSignals undoes what would survive exec: ignored and blocked signals.
func resetSignals(s *script) {
	s.step = "signals"
	byDefault := pin(new([4]uint64))
	for n := 1; n <= lastSignal; n++ {
		if n != int(syscall.SIGKILL) && n != int(syscall.SIGSTOP) {
			s.add("reset", syscall.SYS_RT_SIGACTION, n, byDefault, 0, sigsetSize)
		}
	}
	s.add("unblock", syscall.SYS_RT_SIGPROCMASK, sigSetmask, pin(new(uint64)), 0, sigsetSize)
}

func installFilters(s *script, filters [][]byte) {
	const setModeFilter = 1
	s.step = "seccomp"
	for _, filter := range filters {
		program := &[2]uintptr{uintptr(len(filter) / instructionSize), pin(&filter[0])}
		s.add("install a filter", sysSeccomp, setModeFilter, 0, pin(program)).want = 0
	}
}
