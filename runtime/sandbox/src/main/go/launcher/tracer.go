package main

import (
	"encoding/binary"
	"strconv"
	"strings"
	"syscall"
	"unsafe"
)

const (
	ptraceGetRegset      = 0x4204
	ptraceSeize          = 0x4206
	ptraceListen         = 0x4208
	ptraceGetFilter      = 0x420c
	ptraceGetSyscallInfo = 0x420e
	ptraceExitKill       = 0x100000
	ptraceEventStop      = 128
)

// A tracer follows the threads of the program, which is pid 1. It sees their signals and their ends, never their system
// calls, and resumes them unchanged. Tracing gives three things:
//   - The kernel kills the program when the launcher dies, whatever the program did to its parent-death signal.
//   - Pid 1 ignores signals that would end any other process. The tracer sees them, and ends it.
//   - A thread that a filter killed still has the refused call in its registers.
type tracer struct {
	box         *sandbox
	limits      limits
	filters     int // in the first stage
	readFilters bool
	lastCheck   func() error

	started, threaded bool
	result            result
}

func (t *tracer) attach() error {
	const options = ptraceExitKill | syscall.PTRACE_O_TRACECLONE | syscall.PTRACE_O_TRACEEXEC | syscall.PTRACE_O_TRACEEXIT
	if _, err := call(syscall.SYS_PTRACE, ptraceSeize, uintptr(t.box.pid), 0, options); err != nil {
		return stepErrorf("supervision", "ptrace: %w", err)
	}
	// Every limit ends in a kill, so prove that this works.
	if _, err := call(sysPidfdSendSignal, uintptr(t.box.pidfd), 0); err != nil {
		return stepErrorf("supervision", "pidfd_send_signal: %w", err)
	}
	return nil
}

// follow returns when the program, and so everything in its pid namespace, is gone.
func (t *tracer) follow() result {
	defer t.box.finish()
	for {
		var status syscall.WaitStatus
		var usage syscall.Rusage
		switch tid, err := syscall.Wait4(-1, &status, syscall.WALL, &usage); {
		case err == syscall.EINTR:
		case err != nil:
			t.box.stop(failed(inStep("supervision", err)))
			return t.result
		case status.Stopped():
			t.resume(tid, status)
		case tid == t.box.pid:
			t.result.outcome = t.outcomeOf(status)
			t.result.CPUMicros = (usage.Utime.Nano() + usage.Stime.Nano()) / 1000
			return t.result
		}
	}
}

func (t *tracer) outcomeOf(status syscall.WaitStatus) outcome {
	how := exited(status.ExitStatus())
	if status.Signal() == syscall.SIGSYS { // only seccomp gets this signal past pid 1's immunity
		how = violation(nil)
	} else if status.Signaled() {
		how = signalled(status.Signal())
	}
	if !t.started {
		return failed(t.box.failure(how))
	}
	return how
}

func (t *tracer) resume(tid int, status syscall.WaitStatus) {
	how, signal := uintptr(syscall.PTRACE_CONT), syscall.Signal(0)
	switch status >> 16 {
	case 0:
		signal = status.StopSignal()
		t.onSignal(tid, signal)
	case syscall.PTRACE_EVENT_CLONE:
		t.threaded = true
	case syscall.PTRACE_EVENT_EXEC:
		t.onExec()
	case syscall.PTRACE_EVENT_EXIT:
		t.onExit(tid)
	case ptraceEventStop:
		if status.StopSignal() != syscall.SIGTRAP { // job control: stay stopped until SIGCONT
			how = ptraceListen
		}
	}
	call(syscall.SYS_PTRACE, how, uintptr(tid), 0, uintptr(signal))
}

// onExec runs before the program's first instruction. A filter can make the installation of the next one seem to succeed.
func (t *tracer) onExec() {
	if t.started {
		return
	}
	t.started = true
	if t.filters > 1 && filterCount(strconv.Itoa(t.box.pid))-filterCount("thread-self") != t.filters {
		t.box.stop(failed(stepErrorf("seccomp", "an earlier filter kept a later one from being installed")))
	} else if err := t.lastCheck(); err != nil {
		t.box.stop(failed(err))
	}
}

func filterCount(task string) int {
	count, _ := strconv.Atoi(taskStatus(readProc("/proc/" + task + "/status")).field("Seccomp_filters"))
	return count
}

func (t *tracer) onSignal(tid int, signal syscall.Signal) {
	switch signal {
	case syscall.SIGCHLD, syscall.SIGCONT, syscall.SIGURG, syscall.SIGWINCH,
		syscall.SIGSTOP, syscall.SIGTSTP, syscall.SIGTTIN, syscall.SIGTTOU:
		return // by default these end no process
	}
	status, isProgram := t.statusOf(tid)
	_, sizeLimited := t.limits[limitFileSize]
	switch {
	case !isProgram:
	case !t.started:
		t.box.kill()
	case signal == syscall.SIGXFSZ && sizeLimited:
		t.box.stop(exceeded(limitFileSize))
	case signal == syscall.SIGXCPU && t.limits.cpuLeft(t.box.pid) <= 0:
		t.box.abort(exceeded(limitCPUTime))
	case status.killedByFilter():
		t.box.stop(violation(refusedCallOf(tid)))
	case signal == syscall.SIGPIPE && readerIsGone(), !status.has("SigCgt", signal) && !status.has("SigIgn", signal):
		t.box.stop(signalled(signal))
	}
}

func (t *tracer) onExit(tid int) {
	if !t.started {
		return
	}
	if tid == t.box.pid {
		t.result.Survivors = liveChildren(tid)
		if t.readFilters {
			t.readBack(tid)
		}
	}
	if code, err := syscall.PtraceGetEventMsg(tid); err != nil || syscall.WaitStatus(code).Signal() != syscall.SIGSYS {
		return
	}
	// Every thread ends with this signal, and only one made the call.
	if status, isProgram := t.statusOf(tid); isProgram && (!t.threaded || status.killedByFilter()) {
		t.box.stop(violation(refusedCallOf(tid)))
	}
}

// liveChildren names the processes that die with pid 1, by the first of each family. Orphans are its children too.
func liveChildren(pid int) (names []string) {
	const exiting = 0x4 // PF_EXITING, which a zombie keeps
	own := strconv.Itoa(pid)
	for child := range strings.FieldsSeq(readProc("/proc/" + own + "/task/" + own + "/children")) {
		stat := readProc("/proc/" + child + "/stat")
		start, end := strings.IndexByte(stat, '('), strings.LastIndexByte(stat, ')')
		if fields := strings.Fields(stat[end+1:]); start >= 0 && len(fields) > 6 {
			if flags, _ := strconv.ParseUint(fields[6], 10, 64); flags&exiting == 0 {
				names = append(names, stat[start+1:end])
			}
		}
	}
	return names
}

// statusOf also tells whether the task is a thread of the program: clone can give the tracer other processes too.
func (t *tracer) statusOf(tid int) (taskStatus, bool) {
	status := taskStatus(readProc("/proc/" + strconv.Itoa(tid) + "/status"))
	return status, status.field("Tgid") == strconv.Itoa(t.box.pid)
}

// killedByFilter looks for SECCOMP_MODE_DEAD.
func (s taskStatus) killedByFilter() bool { return s.field("Seccomp") == "3" }

func (s taskStatus) has(set string, signal syscall.Signal) bool {
	mask, _ := strconv.ParseUint(s.field(set), 16, 64)
	return mask&(1<<(signal-1)) != 0
}

func refusedCallOf(tid int) *refusedCall {
	const generalRegisters = 1
	info, registers := new([8]byte), new(syscall.PtraceRegs)
	size := unsafe.Sizeof(*registers)
	vector := &[2]uintptr{pin(registers), size}
	if _, err := call(syscall.SYS_PTRACE, ptraceGetSyscallInfo, uintptr(tid), uintptr(len(info)), pin(info)); err != nil {
		return nil
	}
	// A 32-bit program has a smaller set, in another order.
	if _, err := call(syscall.SYS_PTRACE, ptraceGetRegset, uintptr(tid), generalRegisters, pin(vector)); err != nil || vector[1] != size {
		return nil
	}
	return &refusedCall{Arch: binary.NativeEndian.Uint32(info[4:]), Number: syscallNumber(registers)}
}

// readBack asks the kernel for the filters in force, oldest first. That takes the host's root, under no filter itself.
func (t *tracer) readBack(tid int) {
	t.result.Filters = nil
	for index := uintptr(0); ; index++ {
		filter := make([]byte, maxInstructions*instructionSize)
		length, err := call(syscall.SYS_PTRACE, ptraceGetFilter, uintptr(tid), index, pin(&filter[0]))
		if err != nil {
			if err != syscall.ENOENT {
				t.result.Filters, t.result.FiltersError = nil, err.Error()
			}
			return
		}
		t.result.Filters = append(t.result.Filters, filter[:length*instructionSize])
	}
}
