package main

import (
	"os"
	"os/signal"
	"syscall"
)

// A terminal is a new pseudo-terminal. The program never holds the caller's own, into which it could type commands.
type terminal struct {
	master, slave int
	output        *output
	takesInput    bool
	saved         *syscall.Termios // the caller's settings, while its terminal is raw
}

func isTerminal(fd int) bool { return ioctl(fd, syscall.TCGETS, new(syscall.Termios)) == nil }

func newTerminal() (t *terminal, err error) {
	const flags, getPeer = syscall.O_RDWR | syscall.O_NOCTTY | syscall.O_CLOEXEC, 0x5441
	t = new(terminal)
	if t.master, err = syscall.Open("/dev/ptmx", flags, 0); err != nil {
		return nil, &os.PathError{Op: "open", Path: "/dev/ptmx", Err: err}
	}
	if err = ioctl(t.master, syscall.TIOCSPTLCK, new(int32)); err != nil {
		return nil, err
	}
	t.slave, err = call(syscall.SYS_IOCTL, uintptr(t.master), getPeer, flags)
	return t, err
}

// attach makes the caller's terminal, if there is one, a mere wire: the new one edits lines and turns keys into signals.
func (t *terminal) attach() error {
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	t.copySize()
	go func() {
		for range resized {
			t.copySize()
		}
	}()
	if !t.takesInput {
		return nil
	}
	if settings := new(syscall.Termios); ioctl(0, syscall.TCGETS, settings) == nil {
		raw := *settings
		raw.Iflag &^= syscall.BRKINT | syscall.ICRNL | syscall.IGNCR | syscall.INLCR | syscall.ISTRIP | syscall.IXON
		raw.Oflag &^= syscall.OPOST
		raw.Lflag &^= syscall.ECHO | syscall.ECHONL | syscall.ICANON | syscall.IEXTEN | syscall.ISIG
		raw.Cc[syscall.VMIN], raw.Cc[syscall.VTIME] = 1, 0
		if err := ioctl(t.master, syscall.TCSETS, settings); err != nil {
			return err
		}
		if err := ioctl(0, syscall.TCSETS, &raw); err != nil {
			return err
		}
		t.saved = settings
	}
	go t.copyInput()
	return nil
}

func (t *terminal) copySize() {
	var size [4]uint16
	if ioctl(t.output.to, syscall.TIOCGWINSZ, &size) == nil {
		ioctl(t.master, syscall.TIOCSWINSZ, &size)
	}
}

func (t *terminal) copyInput() {
	const endOfFile = 4 // Ctrl-D
	buffer := newRelayBuffer()
	for {
		n, _ := readSome(0, buffer)
		if n == 0 {
			// After an unfinished line, the first one only sends that line.
			writeAll(t.master, []byte{endOfFile, endOfFile})
			return
		}
		if writeAll(t.master, buffer[:n]) != nil {
			return
		}
	}
}

func (t *terminal) restore() {
	if t.saved != nil {
		ioctl(0, syscall.TCSETS, t.saved)
	}
}
