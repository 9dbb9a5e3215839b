package main

import (
	"encoding/hex"
	"errors"
	"syscall"
)

// A program is what the child execs: a sealed copy in memory, or else a path inside the sandbox.
// A sealed program needs no mount and no Landlock right, and cannot change after its hash is checked.
type program struct {
	memfd int
	sum   []byte // of the sealed copy
	err   error
	next  chan func() // for the goroutine that copies and hashes, if there is one
}

// openProgram copies and hashes in the background, while the child is being confined.
func openProgram(r *request) *program {
	p := new(program)
	if r.Sealed == "" {
		return p
	}
	const closeOnExec, allowSealing, executable = 0x1, 0x2, 0x10
	name := pin(&[]byte("program\x00")[0])
	var err error
	if p.memfd, err = call(sysMemfdCreate, name, closeOnExec|allowSealing|executable); err == syscall.EINVAL {
		p.memfd, err = call(sysMemfdCreate, name, closeOnExec|allowSealing) // before Linux 6.3
	}
	if err != nil {
		p.err = stepErrorf("program", "create an executable memfd: %w", err)
		return p
	}
	p.next = make(chan func(), 1)
	go func() {
		content, err := p.copyAndSeal(r.Sealed)
		if err != nil {
			p.err = stepErrorf("program", "%s: %w", r.Sealed, err)
		} else {
			p.sum = digest(content, r.Checkpoints)
			defer syscall.Munmap(content) // while the program runs, and not as the launcher exits
		}
		(<-p.next)()
	}()
	return p
}

// whenRead calls next once the sum is known. The goroutine that took it does so, since waking another takes time.
func (p *program) whenRead(next func()) {
	if p.next == nil {
		next()
	} else {
		p.next <- next
	}
}

// check returns nil only if the program is the one that the bundle names.
func (p *program) check(b *bundle, r *request) error {
	if p.err == nil && b.Program != nil && hex.EncodeToString(p.sum) != b.Program.SHA256 {
		return stepErrorf("program", "%s: its SHA-256 is %x, and the bundle is for %s", r.Sealed, p.sum, b.Program.SHA256)
	}
	return p.err
}

// copyAndSeal returns a mapping of the copy, which by then nobody can change.
func (p *program) copyAndSeal(name string) ([]byte, error) {
	file, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer syscall.Close(file)
	var stat syscall.Stat_t
	if syscall.Fstat(file, &stat); stat.Mode&syscall.S_IFMT != syscall.S_IFREG || stat.Size == 0 {
		return nil, errors.New("it is empty, or not a regular file")
	}
	size := 0
	for {
		n, err := syscall.Sendfile(p.memfd, file, nil, 1<<30)
		if err == syscall.EINTR {
			continue
		} else if err != nil {
			return nil, err
		} else if n == 0 {
			break
		}
		size += n
	}
	const addSeals, sealShrinkGrowWrite = 1033, 0xf
	if _, err := call(syscall.SYS_FCNTL, uintptr(p.memfd), addSeals, sealShrinkGrowWrite); err != nil {
		return nil, err
	}
	return syscall.Mmap(p.memfd, 0, size, syscall.PROT_READ, syscall.MAP_PRIVATE|syscall.MAP_POPULATE)
}

func (p *program) exec(s *script, r *request) {
	s.step = "exec"
	if r.Sealed == "" {
		s.add(r.Path, syscall.SYS_EXECVE, r.Path, r.Argv, r.Env)
	} else {
		s.add(r.Sealed, sysExecveat, p.memfd, "", r.Argv, r.Env, atEmptyPath)
	}
}
