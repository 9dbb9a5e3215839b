package main

import (
	"fmt"
	"os"
	"slices"
	"syscall"
)

type descriptor struct {
	FD   int    `json:"fd"`
	Kind string `json:"kind"`
}

func checkDescriptors(descriptors []descriptor) error {
	for i, d := range descriptors {
		switch {
		case d.FD < 0 || d.FD > 2:
			return fmt.Errorf("cannot pass descriptor %d, only 0 to 2", d.FD)
		case d.Kind != "pipe" && d.Kind != "terminal":
			return fmt.Errorf("cannot make descriptor %d a %q, only a pipe or a terminal", d.FD, d.Kind)
		case slices.ContainsFunc(descriptors[:i], func(e descriptor) bool { return e.FD == d.FD }):
			return fmt.Errorf("descriptor %d is declared twice", d.FD)
		}
	}
	return nil
}

const closed = -1

// stdio gives the program descriptors of the declared kinds, whatever the launcher's own are.
type stdio struct {
	program  [3]int // what becomes each of the program's descriptors
	terminal *terminal
	input    *input
	outputs  []*output
	budget   *budget
}

func openStdio(b *bundle, id identity) (s *stdio, err error) {
	s = &stdio{program: [3]int{closed, closed, closed}, budget: newBudget(b.Limits)}
	// /dev/stdin and its like open a pipe anew through procfs, which only its owner may do.
	mustOwn := id.uid != os.Geteuid() && slices.ContainsFunc(b.Mounts, func(m mount) bool { return m.Type == "proc" })
	for _, d := range b.Descriptors {
		switch {
		case d.Kind == "terminal":
			err = s.openTerminal(d.FD)
		case isPlainPipe(d.FD) && !mustOwn && (d.FD == 0 || s.budget == nil):
			s.program[d.FD] = d.FD
		default:
			err = s.openPipe(d.FD)
		}
		if err == nil && mustOwn {
			err = syscall.Fchown(s.program[d.FD], id.uid, id.gid)
		}
		if err != nil {
			return nil, fmt.Errorf("descriptor %d: %w", d.FD, err)
		}
	}
	return s, nil
}

// isPlainPipe is true of the right end of a blocking, nameless pipe. A FIFO belongs to a filesystem of the host.
func isPlainPipe(fd int) bool {
	const pipefsMagic = 0x50495045
	direction := syscall.O_WRONLY
	if fd == 0 {
		direction = syscall.O_RDONLY
	}
	var fs syscall.Statfs_t
	flags, err := call(syscall.SYS_FCNTL, uintptr(fd), syscall.F_GETFL)
	return err == nil && flags&(syscall.O_ACCMODE|syscall.O_NONBLOCK) == direction &&
		syscall.Fstatfs(fd, &fs) == nil && fs.Type == pipefsMagic
}

func (s *stdio) openPipe(fd int) error {
	// Two streams to one place share a pipe, which keeps what the program wrote in order.
	for _, o := range s.outputs {
		if fd != 0 && !o.isTerminal && sameFile(o.to, fd) {
			s.program[fd] = s.program[o.to]
			return nil
		}
	}
	read, write, err := newPipe()
	if fd == 0 {
		s.program[fd], s.input = read, newInput(read, write)
	} else {
		s.program[fd], s.outputs = write, append(s.outputs, &output{from: read, to: fd})
	}
	return err
}

func sameFile(a, b int) bool {
	var x, y syscall.Stat_t
	return syscall.Fstat(a, &x) == nil && syscall.Fstat(b, &y) == nil && x.Dev == y.Dev && x.Ino == y.Ino
}

func (s *stdio) openTerminal(fd int) (err error) {
	if s.terminal == nil {
		if s.terminal, err = newTerminal(); err != nil {
			return err
		}
		s.terminal.output = &output{from: s.terminal.master, to: 2, isTerminal: true}
		s.outputs = append(s.outputs, s.terminal.output)
	}
	s.program[fd] = s.terminal.slave
	s.terminal.takesInput = s.terminal.takesInput || fd == 0
	if fd == 1 {
		s.terminal.output.to = 1
	}
	return nil
}

// connect also takes the child out of the caller's session, and so away from the caller's terminal.
func (s *stdio) connect(sc *script) {
	sc.step = "descriptors"
	for fd, source := range s.program {
		if source != closed && source != fd {
			sc.add(fmt.Sprint("set ", fd), syscall.SYS_DUP3, source, fd)
		}
	}
	sc.add("new session", syscall.SYS_SETSID)
	if s.terminal != nil {
		sc.add("controlling terminal", syscall.SYS_IOCTL, s.terminal.slave, syscall.TIOCSCTTY)
	}
}

func (s *stdio) closeOthers(sc *script) {
	const onExec = 4
	sc.step = "descriptors"
	sc.add("close the others", sysCloseRange, 3, 1<<32-1, onExec)
	for fd, source := range s.program {
		if source == closed {
			sc.add(fmt.Sprint("close ", fd), sysCloseRange, fd, fd, onExec)
		}
	}
}

// readerIsGone tells whether nobody reads the launcher's own output any more.
func readerIsGone() bool {
	return (poll(1, 0, &syscall.Timespec{})|poll(2, 0, &syscall.Timespec{}))&pollErr != 0
}
