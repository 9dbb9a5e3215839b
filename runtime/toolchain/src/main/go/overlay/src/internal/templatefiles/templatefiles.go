// Package templatefiles stands between the template packages and the file system.
//
// Templates use reflection, so the linker keeps Template.ParseFiles in every program that has one, and each would be
// granted files. With this indirection, only a package that names ParseFiles or ParseGlob links the real functions:
// the API check makes it import internal/templatefiles/enable.
package templatefiles

import "internal/guest"

var (
	ReadFile = func(string) ([]byte, error) { return nil, guest.ErrUnsupported }
	Glob     = func(string) ([]string, error) { return nil, guest.ErrUnsupported }
)
