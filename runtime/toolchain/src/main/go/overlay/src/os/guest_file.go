package os

import (
	"internal/syscall/unix"
	"io"
)

// In a guest, io.Copy uses read and write: never splice, sendfile or copy_file_range.

func (*File) writeTo(io.Writer) (int64, bool, error)  { return 0, false, nil }
func (*File) readFrom(io.Reader) (int64, bool, error) { return 0, false, nil }

// guestInfo is Info without Lstat. Reflection keeps every method of File and of its entries linked, and Lstat
// would then make it look as if the program used files.
func (d *unixDirent) guestInfo() (FileInfo, error) {
	if d.info != nil {
		return d.info, nil
	}
	name := d.parent + "/" + d.name
	var info fileStat
	err := ignoringEINTR(func() error {
		return unix.Fstatat(unix.AT_FDCWD, name, &info.sys, unix.AT_SYMLINK_NOFOLLOW)
	})
	if err != nil {
		return nil, &PathError{Op: "lstat", Path: name, Err: err}
	}
	fillFileStatFromSys(&info, name)
	return &info, nil
}
