// Descriptors that a Joulebox guest keeps in user space: os.Pipe, /dev/null, and the other names of its streams.

package syscall

import (
	"internal/guest"
	"sync"
)

const (
	// firstVirtual is above every descriptor that the kernel would give a guest.
	firstVirtual = 1 << 24
	nullDevice   = firstVirtual

	pipeCapacity = 64 << 10 // as in Linux
)

type memoryPipe struct {
	data    []byte
	changed sync.Cond
	broken  bool // one end is closed
}

type pipeEnd struct {
	*memoryPipe
	writes      bool
	interrupted error // set when its File is closed while a call waits
}

var virtual struct {
	sync.Mutex
	ends map[int]*pipeEnd
	made int
}

// isVirtual counts the standard streams, which only read and write reach the kernel for.
//
//go:nosplit
func isVirtual(fd int) bool { return fd >= firstVirtual || fd >= 0 && fd <= 2 }

func virtualOpen(path string) (fd int, ok bool) {
	switch path {
	case "/dev/stdin":
		return 0, true
	case "/dev/stdout":
		return 1, true
	case "/dev/stderr":
		return 2, true
	case "/dev/null":
		return nullDevice, true
	}
	return -1, false
}

func virtualPipe(fds *[2]_C_int) error {
	virtual.Lock()
	defer virtual.Unlock()
	if virtual.ends == nil {
		virtual.ends = map[int]*pipeEnd{}
	}
	pipe := &memoryPipe{changed: sync.Cond{L: &virtual.Mutex}}
	for i := range fds {
		virtual.made++
		fd := nullDevice + virtual.made
		virtual.ends[fd] = &pipeEnd{memoryPipe: pipe, writes: i == 1}
		fds[i] = _C_int(fd)
	}
	return nil
}

func virtualRead(fd int, p []byte) (int, error) {
	if fd == nullDevice {
		return 0, nil
	}
	virtual.Lock()
	defer virtual.Unlock()
	end := virtual.ends[fd]
	if end == nil || end.writes {
		return -1, EBADF
	}
	for len(end.data) == 0 && !end.broken {
		if end.interrupted != nil {
			return -1, end.interrupted
		}
		end.changed.Wait()
	}
	n := copy(p, end.data)
	end.data = end.data[n:]
	end.changed.Broadcast()
	return n, nil
}

func virtualWrite(fd int, p []byte) (int, error) {
	if fd == nullDevice {
		return len(p), nil
	}
	virtual.Lock()
	defer virtual.Unlock()
	end := virtual.ends[fd]
	if end == nil || !end.writes {
		return -1, EBADF
	}
	for len(end.data) == pipeCapacity && !end.broken {
		if end.interrupted != nil {
			return -1, end.interrupted
		}
		end.changed.Wait()
	}
	if end.broken {
		return -1, EPIPE
	}
	n := min(len(p), pipeCapacity-len(end.data))
	end.data = append(end.data, p[:n]...)
	end.changed.Broadcast()
	return n, nil
}

// InterruptVirtual makes the calls that wait on a pipe's end return err.
func InterruptVirtual(fd int, err error) {
	virtual.Lock()
	defer virtual.Unlock()
	if end := virtual.ends[fd]; end != nil {
		end.interrupted = err
		end.changed.Broadcast()
	}
}

// virtualClose leaves the standard streams open in the kernel until the guest exits.
func virtualClose(fd int) error {
	if fd <= nullDevice {
		return nil
	}
	virtual.Lock()
	defer virtual.Unlock()
	end := virtual.ends[fd]
	if end == nil {
		return EBADF
	}
	delete(virtual.ends, fd)
	end.broken = true
	end.changed.Broadcast()
	return nil
}

func virtualStat(fd int, stat *Stat_t) error {
	*stat = Stat_t{Ino: uint64(fd), Nlink: 1, Mode: S_IFIFO | 0o600, Blksize: 4096}
	stat.Uid, stat.Gid = guest.Config.UserID, guest.Config.GroupID
	if fd == nullDevice {
		stat.Mode = S_IFCHR | 0o666
	}
	return nil
}
