package poll

// Stream describes one of a guest's standard streams. It is a single expression so that the compiler
// evaluates it at build time.
func Stream(fd int) FD {
	return FD{Sysfd: fd, IsStream: true, ZeroReadIsEOF: true, isFile: true, isBlocking: 1}
}
