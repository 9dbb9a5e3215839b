package main

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"syscall"
)

// A program is what the child execs: a sealed copy in memory, or else a path inside the sandbox.
// A sealed program needs no mount and no Landlock right, and cannot change after its hash is checked.
type program struct {
	memfd int
	sum   [sha256.Size]byte // of the sealed copy, once it is ready
	ready chan error
}

// openProgram copies and hashes in the background, while the child is being confined.
func openProgram(r *request) *program {
	p := &program{ready: make(chan error, 1)}
	if r.Sealed == "" {
		p.ready <- nil
		return p
	}
	const closeOnExec, allowSealing, executable = 0x1, 0x2, 0x10
	name := pin(&[]byte("program\x00")[0])
	var err error
	if p.memfd, err = call(sysMemfdCreate, name, closeOnExec|allowSealing|executable); err == syscall.EINVAL {
		p.memfd, err = call(sysMemfdCreate, name, closeOnExec|allowSealing) // before Linux 6.3
	}
	if err != nil {
		p.ready <- stepErrorf("program", "create an executable memfd: %w", err)
		return p
	}
	go func() {
		size, err := p.copyAndSeal(r.Sealed)
		if err == nil {
			err = p.hash(size)
		}
		if err != nil {
			err = stepErrorf("program", "%s: %w", r.Sealed, err)
		}
		p.ready <- err
	}()
	return p
}

// await returns nil only if the program is the one that the bundle names.
func (p *program) await(b *bundle, r *request) error {
	err := <-p.ready
	if err == nil && b.Program != nil && hex.EncodeToString(p.sum[:]) != b.Program.SHA256 {
		return stepErrorf("program", "%s: its SHA-256 is %x, and the bundle is for %s", r.Sealed, p.sum, b.Program.SHA256)
	}
	return err
}

func (p *program) copyAndSeal(name string) (size int, err error) {
	file, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	if err != nil {
		return 0, err
	}
	defer syscall.Close(file)
	var stat syscall.Stat_t
	if syscall.Fstat(file, &stat); stat.Mode&syscall.S_IFMT != syscall.S_IFREG || stat.Size == 0 {
		return 0, errors.New("it is empty, or not a regular file")
	}
	for {
		n, err := syscall.Sendfile(p.memfd, file, nil, 1<<30)
		if err == syscall.EINTR {
			continue
		} else if err != nil {
			return 0, err
		} else if n == 0 {
			break
		}
		size += n
	}
	const addSeals, sealShrinkGrowWrite = 1033, 0xf
	_, err = call(syscall.SYS_FCNTL, uintptr(p.memfd), addSeals, sealShrinkGrowWrite)
	return size, err
}

func (p *program) hash(size int) error {
	content, err := syscall.Mmap(p.memfd, 0, size, syscall.PROT_READ, syscall.MAP_PRIVATE|syscall.MAP_POPULATE)
	if err != nil {
		return err
	}
	// The mapping stays: it shares the running program's pages, and removing it would hold up the launch.
	p.sum = sha256.Sum256(content)
	return nil
}

func (p *program) exec(s *script, r *request) {
	s.step = "exec"
	if r.Sealed == "" {
		s.add(r.Path, syscall.SYS_EXECVE, r.Path, r.Argv, r.Env)
	} else {
		s.add(r.Sealed, sysExecveat, p.memfd, "", r.Argv, r.Env, atEmptyPath)
	}
}
