package main

import (
	"errors"
	"fmt"
	"syscall"
)

// A streamOwner is a process in another sandbox whose descriptors take the place of the launcher's 0 to 2. The program
// still gets only what its bundle declares. The owner is named by a lock that it holds: a pid could pass to a process
// of the host's, and the lock ends with its holder.
type streamOwner struct {
	Lock        string `json:"lock"`
	Offset      int64  `json:"offset"`
	Descriptors []int  `json:"descriptors"` // a negative one keeps the launcher's own
}

func (o *streamOwner) take() error {
	if o == nil {
		return nil
	}
	if len(o.Descriptors) != 3 {
		return errors.New("the streams' owner has three descriptors")
	}
	process, err := o.open()
	if err != nil {
		return err
	}
	defer syscall.Close(process)
	for own, theirs := range o.Descriptors {
		if theirs < 0 {
			continue
		}
		fd, err := call(sysPidfdGetfd, uintptr(process), uintptr(theirs))
		if err != nil {
			return fmt.Errorf("take the caller's descriptor %d: %w", theirs, err)
		}
		err = syscall.Dup3(fd, own, 0)
		syscall.Close(fd)
		if err != nil {
			return err
		}
	}
	return nil
}

// open returns a pidfd of the lock's holder.
func (o *streamOwner) open() (int, error) {
	file, err := syscall.Open(o.Lock, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", o.Lock, err)
	}
	defer syscall.Close(file)
	holder := func() int32 {
		lock := syscall.Flock_t{Type: syscall.F_WRLCK, Start: o.Offset, Len: 1}
		if syscall.FcntlFlock(uintptr(file), syscall.F_GETLK, &lock) != nil || lock.Type == syscall.F_UNLCK {
			return 0
		}
		return lock.Pid
	}
	if pid := holder(); pid > 0 {
		if process, err := call(sysPidfdOpen, uintptr(pid)); err == nil && holder() == pid {
			return process, nil
		}
	}
	return 0, errors.New("the process that owns the streams is gone")
}
