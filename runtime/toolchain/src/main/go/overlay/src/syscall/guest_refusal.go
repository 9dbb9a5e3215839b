package syscall

// awaitStdin is in the runtime.
func awaitStdin()

// guestRefusal is the error of a call that the guest's filter would refuse. A program that opens no file has only
// pipes, so a call on a descriptor gets the kernel's answer for a pipe.
//
//go:nosplit
func guestRefusal(trap, fd uintptr) Errno {
	var onPipe Errno
	switch trap {
	case SYS_READ, SYS_WRITE, SYS_CLOSE, SYS_FSTAT:
		return EBADF
	case SYS_OPENAT:
		return EINVAL
	case SYS_FCHMODAT, SYS_FCHMOD, SYS_FCHOWN, SYS_MKDIRAT:
		return EPERM
	case SYS_SOCKET, SYS_SOCKETPAIR:
		return EAFNOSUPPORT
	case SYS_LSEEK, SYS_PREAD64, SYS_PWRITE64:
		onPipe = ESPIPE
	case SYS_GETDENTS64, SYS_FCHDIR:
		onPipe = ENOTDIR
	case SYS_FSYNC, SYS_FTRUNCATE:
		onPipe = EINVAL
	default:
		return ENOSYS
	}
	if isVirtual(int(fd)) {
		return onPipe
	}
	return EBADF
}
