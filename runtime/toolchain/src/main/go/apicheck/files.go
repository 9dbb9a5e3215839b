package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"unicode/utf16"
)

// Far above what people write, and low enough that the plan fits the supervisor's memory.
const (
	maxTotalBytes = 64 << 20
	maxFiles      = 20_000
	maxPackages   = 2_000
)

// reader reads each file once, within the limits.
type reader struct {
	seen  map[string][]byte
	total int64
}

func (r *reader) bytes(name string) ([]byte, error) {
	if data, ok := r.seen[name]; ok {
		return data, nil
	}
	if len(r.seen) == maxFiles {
		return nil, fmt.Errorf("the program has more than %d files", maxFiles)
	}
	// Without O_NONBLOCK, a FIFO would hold the build until its time limit.
	file, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		noteFailure(name, err)
		return nil, explain(name, err)
	}
	defer file.Close()
	defer func() {
		if data, ok := r.seen[name]; ok {
			noteContent(name, data)
		} else {
			note("unsure", name, "")
		}
	}()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	data, err := io.ReadAll(io.LimitReader(file, maxTotalBytes-r.total+1))
	if err != nil {
		return nil, explain(name, err)
	}
	if r.total+int64(len(data)) > maxTotalBytes {
		return nil, fmt.Errorf("the program's sources and embedded files exceed %d MiB", maxTotalBytes>>20)
	}
	r.total += int64(len(data))
	r.seen[name] = data
	return data, nil
}

// text is bytes, as UTF-8 with no byte order mark, and with line feeds if its lines end in carriage returns alone.
func (r *reader) text(name string) ([]byte, error) {
	data, err := r.bytes(name)
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		data = fromUTF16(data, binary.LittleEndian)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		data = fromUTF16(data, binary.BigEndian)
	}
	if !bytes.Contains(data, []byte("\n")) {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return bytes.TrimPrefix(data, []byte("\ufeff")), err
}

func fromUTF16(data []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

// explain drops the path from an error, since the diagnostic begins with it.
func explain(name string, err error) error {
	if info, statErr := top.Lstat(name); statErr == nil && info.Mode()&fs.ModeSymlink != 0 {
		return errors.New("a symbolic link that leads nowhere, or out of the program's folder; copy the file instead")
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func exists(name string) bool {
	_, err := top.Lstat(name)
	return err == nil
}

func isFolder(name string) bool {
	info, err := top.Stat(name)
	return err == nil && info.IsDir()
}
