package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
)

const bellPath = "/run/joulebox/bell"

// request is read by Request.java.
type request struct {
	Command     string   `json:"command"`
	Arguments   []string `json:"arguments"`
	Directory   string   `json:"directory"`
	Environment []string `json:"environment"`
	// Descriptors become the guest's streams. They are lent, not copied from, so nothing is read ahead.
	Descriptors [3]int                 `json:"descriptors"`
	Packages    map[string][]goPackage `json:"packages"`
	Script      string                 `json:"script"`
	File        string                 `json:"file"`
	Options     []string               `json:"options"`
	Sources     map[string][]byte      `json:"sources"`
}

// A message is one step of the dispatcher's answer. Each is acknowledged with a byte, which keeps it in order with what
// guests print.
type message struct {
	Out    string `json:"out"`
	Err    string `json:"err"`
	Input  bool   `json:"input"` // a guest is about to read
	Save   *save  `json:"save"`
	Status *int   `json:"status"`
}

// A save is text for a file that the command line named, such as a coverage profile.
type save struct {
	Path   string `json:"path"`
	Text   string `json:"text"`
	Append bool   `json:"append"`
}

func (s *save) write() error {
	how := syscall.O_TRUNC
	if s.Append {
		how = syscall.O_APPEND
	}
	file, err := open(s.Path, syscall.O_WRONLY|syscall.O_CREAT|how, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(s.Text)
	return errors.Join(err, file.Close())
}

func (r *request) send() (int, error) {
	var requests, answers, typed [2]int
	for _, ends := range []*[2]int{&requests, &answers, &typed} {
		if err := syscall.Pipe2(ends[:], syscall.O_CLOEXEC); err != nil {
			return statusFailed, err
		}
	}
	// Only a process of the terminal's own session obeys job control, so this one reads the terminal for the guest.
	r.Descriptors = [3]int{0, 1, 2}
	var typing *os.File
	if inputIsTerminal {
		r.Descriptors[0], typing = typed[0], os.NewFile(uintptr(typed[1]), "input")
	}
	if err := ring(requests[0], answers[1]); err != nil {
		return statusFailed, fmt.Errorf("cannot reach the dispatcher: %w", err)
	}
	// A refusal can come before the request has been read.
	to := os.NewFile(uintptr(requests[1]), "requests")
	go json.NewEncoder(to).Encode(r)
	return r.follow(json.NewDecoder(os.NewFile(uintptr(answers[0]), "answers")), to, typing)
}

// follow carries out the answer. Once a guest reads the terminal through typing, it does not return, and ends the process.
func (r *request) follow(from *json.Decoder, to, typing *os.File) (int, error) {
	for {
		var m message
		if err := from.Decode(&m); err != nil {
			return statusFailed, err
		}
		if m.Out != "" {
			os.Stdout.WriteString(m.Out)
		}
		if m.Err != "" {
			os.Stderr.WriteString(m.Err)
		}
		if m.Save != nil {
			if err := m.Save.write(); err != nil {
				fmt.Fprintf(os.Stderr, "%s: %v\n", r.Command, err)
				return 1, nil
			}
		}
		if m.Status != nil {
			return *m.Status, nil
		}
		if _, err := to.Write([]byte{'\n'}); err != nil {
			return statusFailed, err
		}
		if m.Input && typing != nil {
			go func() { exit(r.follow(from, to, nil)) }()
			relayTerminal(typing)
			select {}
		}
	}
}

// ring tells the supervisor which descriptors to take. The lock shows it which process this is, and lasts until exit.
func ring(requests, answers int) error {
	bell, err := syscall.Open(bellPath, syscall.O_WRONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	lock := syscall.Flock_t{Type: syscall.F_WRLCK, Start: int64(os.Getpid()), Len: 1}
	if err := syscall.FcntlFlock(uintptr(bell), syscall.F_SETLK, &lock); err != nil {
		return err
	}
	_, err = syscall.Write(bell, fmt.Appendf(nil, "\n%d %d %d\n", lock.Start, requests, answers))
	return err
}

// copyPlainly uses read and write, where io.Copy would try splice and its kin.
func copyPlainly(to io.Writer, from io.Reader) error {
	_, err := io.Copy(struct{ io.Writer }{to}, struct{ io.Reader }{from})
	return err
}
