package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"
)

const (
	sysPidfdOpen  = 434
	sysPidfdGetfd = 438

	maxRequestBytes = 8 << 20
	maxCallers      = 16
	maxRefusals     = 256
)

// A channel is a FIFO on which the processes of one shell ring. A ring is a line of three numbers: the offset at which
// the caller has locked the FIFO, and its descriptors of two pipes, for requests and for answers. The kernel tells who
// holds a lock, so a caller can name no process but one of its own sandbox, and needs no slot that it could leak.
type channel struct {
	bell     int
	refusals atomic.Int32

	mu      sync.Mutex
	callers map[int32]*caller // by pid
	rings   int
}

type caller struct {
	id       int
	messages chan json.RawMessage
}

func serveChannel(path string) error {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	bell, err := syscall.Open(path, syscall.O_RDWR|syscall.O_CLOEXEC, 0)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	c := &channel{bell: bell, callers: map[int32]*caller{}}
	emit(event{"event": "ready"})
	go c.listen()
	obey(func(order struct {
		ID      int
		Message json.RawMessage
	}) {
		c.mu.Lock()
		defer c.mu.Unlock()
		for _, caller := range c.callers {
			if caller.id == order.ID && len(caller.messages) == 0 {
				caller.messages <- order.Message
			}
		}
	})
	return nil
}

func (c *channel) listen() {
	lines := bufio.NewReader(os.NewFile(uintptr(c.bell), "bell"))
	for {
		line, err := lines.ReadSlice('\n')
		if err != nil && err != bufio.ErrBufferFull {
			fail(err)
		}
		var offset int64
		var requests, answers int32
		if n, _ := fmt.Sscan(string(line), &offset, &requests, &answers); n == 3 {
			c.answer(offset, requests, answers)
		}
	}
}

func (c *channel) holder(offset int64) int32 {
	lock := syscall.Flock_t{Type: syscall.F_WRLCK, Start: offset, Len: 1}
	if offset < 0 || syscall.FcntlFlock(uintptr(c.bell), syscall.F_GETLK, &lock) != nil || lock.Type == syscall.F_UNLCK {
		return 0
	}
	return lock.Pid
}

func (c *channel) answer(offset int64, requestsFD, answersFD int32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	pid := c.holder(offset)
	if pid <= 0 || c.callers[pid] != nil {
		return
	}
	process, _, errno := syscall.Syscall(sysPidfdOpen, uintptr(pid), 0, 0)
	if errno != 0 {
		return
	}
	var requests, answers *os.File
	if c.holder(offset) == pid { // so the pid had not passed to another process
		requests, answers = takePipe(process, requestsFD), takePipe(process, answersFD)
	}
	release := func() {
		requests.Close()
		answers.Close()
		syscall.Close(int(process))
	}
	if requests == nil || answers == nil {
		release()
		return
	}
	if len(c.callers) >= maxCallers {
		// A caller can keep even a refusal from being written, so their number is bounded too.
		if c.refusals.Add(1) > maxRefusals {
			c.refusals.Add(-1)
			release()
			return
		}
		go func() {
			defer c.refusals.Add(-1)
			defer release()
			fmt.Fprintf(answers, `{"err":"joulebox: a shell can run %d programs at once\n","status":125}`, maxCallers)
		}()
		return
	}
	c.rings++
	current := &caller{id: c.rings, messages: make(chan json.RawMessage, 1)}
	c.callers[pid] = current
	gone := make(chan struct{})
	go func() {
		awaitExit(process)
		release()
		close(gone)
	}()
	go func() {
		current.converse(offset, requests, answers, gone)
		c.mu.Lock()
		delete(c.callers, pid)
		c.mu.Unlock()
		emit(event{"event": "gone", "id": current.id})
	}()
}

// takePipe returns nil unless the descriptor is a nameless pipe.
func takePipe(process uintptr, number int32) *os.File {
	const pipefsMagic = 0x50495045
	fd, _, errno := syscall.Syscall(sysPidfdGetfd, process, uintptr(number), 0)
	if errno == syscall.EPERM || errno == syscall.EACCES || errno == syscall.ENOSYS {
		fail(fmt.Errorf("the host refuses pidfd_getfd: %w", errno))
	} else if errno != 0 {
		return nil
	}
	var fs syscall.Statfs_t
	if syscall.Fstatfs(int(fd), &fs) != nil || fs.Type != pipefsMagic {
		syscall.Close(int(fd))
		return nil
	}
	syscall.SetNonblock(int(fd), true) // so that Close ends a read
	return os.NewFile(fd, "pipe")
}

func awaitExit(process uintptr) {
	const pollIn = 1
	watched := struct {
		fd               int32
		events, returned int16
	}{fd: int32(process), events: pollIn}
	for watched.returned == 0 {
		syscall.Syscall6(syscall.SYS_PPOLL, uintptr(unsafe.Pointer(&watched)), 1, 0, 0, 0, 0)
	}
}

// converse passes on one request, then each message and its acknowledgement, until the caller is gone.
func (c *caller) converse(offset int64, requests, answers *os.File, gone chan struct{}) {
	text, err := bufio.NewReader(io.LimitReader(requests, maxRequestBytes)).ReadString('\n')
	if err != nil {
		fmt.Fprintf(answers, `{"err":"joulebox: the request is larger than %d MiB\n","status":125}`, maxRequestBytes>>20)
		<-gone
		return
	}
	emit(event{"event": "request", "id": c.id, "offset": offset, "text": text})
	for {
		select {
		case <-gone:
			return
		case message := <-c.messages:
			answers.Write(message)
			if n, _ := requests.Read(make([]byte, 1)); n == 1 {
				emit(event{"event": "acknowledged", "id": c.id})
			}
		}
	}
}
