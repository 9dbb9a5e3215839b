package main

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"syscall"
	"unsafe"
)

const (
	sysQuotactlFd = 443
	getQuota      = 0x800007<<8 | 2 // of a project
	setQuota      = 0x800008<<8 | 2
	getAttributes = 0x801c581f // FS_IOC_FSGETXATTR
	setAttributes = 0x401c5820
	inherited     = 0x200 // FS_XFLAG_PROJINHERIT

	// Projects below this are taken to be an administrator's.
	firstProject = 1 << 31
)

// attributes is struct fsxattr.
type attributes struct {
	flags   uint32
	_       [2]uint32
	project uint32
	_       [3]uint32
}

// A dqblk is struct if_dqblk.
type dqblk struct {
	mostKibibytes, _, _, mostFiles, _, files, _, _ uint64
	valid                                          uint32
}

// bindToProject has the kernel refuse to let a folder outgrow a limit, until the returned function is called. That needs
// a filesystem that enforces project quotas, and CAP_SYS_ADMIN. Without them, or if an administrator has put the folder
// in a project, it does nothing.
func bindToProject(folder string, limit amount) (lift func()) {
	lift = func() {}
	top, err := os.Open(folder)
	if err != nil {
		return lift
	}
	var own, outer attributes
	if parent, err := os.Open(folder + "/.."); err == nil {
		ioctl(parent, getAttributes, &outer)
		parent.Close()
	}
	if !ioctl(top, getAttributes, &own) || outer.project != 0 || own.project != 0 && own.project < firstProject {
		return lift
	}
	project := own.project
	for project == 0 {
		var used dqblk
		if project = firstProject + rand.Uint32N(firstProject-1); quotactl(top, getQuota, project, &used) && used.files > 0 {
			project = 0
		}
	}
	set := func(to amount) bool {
		const bothLimits = 1 | 4
		return quotactl(top, setQuota, project, &dqblk{mostKibibytes: uint64(to.bytes >> 10), mostFiles: uint64(to.files), valid: bothLimits})
	}
	if !set(limit) {
		return lift
	}
	if own.project == 0 {
		enrol(folder, project)
	}
	return func() { set(amount{}) }
}

// enrol puts what is there already into the project, and the top last, as the sign that this is done. What it cannot
// open is still counted by each walk.
func enrol(folder string, project uint32) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return
	}
	defer root.Close()
	mark := func(name string, flags uint32) {
		if file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0); err == nil {
			var now attributes
			if ioctl(file, getAttributes, &now) {
				now.flags, now.project = now.flags|flags, project
				ioctl(file, setAttributes, &now)
			}
			file.Close()
		}
	}
	fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir():
			mark(name, inherited)
		case entry.Type().IsRegular():
			mark(name, 0)
		}
		return nil
	})
	mark(".", inherited)
}

func ioctl(file *os.File, request uintptr, of *attributes) bool {
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, file.Fd(), request, uintptr(unsafe.Pointer(of)))
	return errno == 0
}

func quotactl(on *os.File, command uintptr, project uint32, quota *dqblk) bool {
	_, _, errno := syscall.Syscall6(sysQuotactlFd, on.Fd(), command, uintptr(project), uintptr(unsafe.Pointer(quota)), 0, 0)
	return errno == 0
}
