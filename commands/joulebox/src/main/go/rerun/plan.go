package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
)

// A plan is one launch, but for what each run brings: the program's arguments, the values of its variables, and a fresh
// home. So no record holds a secret from the command line or the environment.
type plan struct {
	Launcher string
	Bundle   string
	Request  request
	// Words counts the words of the command line before the program's arguments.
	Words     int
	Variables []variable
	// FreshHome stands for a new folder, if it is among the request's contents.
	FreshHome  string
	Temporary  string
	ReadsInput bool
	// Messages has what to say of an outcome, under its kind, or that and its detail. Explainer words any other.
	Messages  map[string]string
	Explainer []string
	// Entry is the guest's folder in the cache, and Record the file that this plan came from.
	Entry, Record string
}

// A request is the launcher's.
type request struct {
	Sealed      string            `json:"sealed"`
	Checkpoints string            `json:"checkpoints"`
	Argv        []string          `json:"argv"`
	Env         []string          `json:"env"`
	Cwd         string            `json:"cwd"`
	Contents    map[string]string `json:"contents"`
	Supervisor  int               `json:"supervisor"`
}

// A variable is the caller's of the name Passed, or the end of a word of the command line, or else Text.
type variable struct {
	Passed      string
	Word, Bytes int
	Text        string
}

func (v variable) resolve(words []string) string {
	switch {
	case v.Passed != "":
		return v.Passed + "=" + os.Getenv(v.Passed)
	case v.Bytes > 0:
		return words[v.Word][len(words[v.Word])-v.Bytes:]
	}
	return v.Text
}

// run stands where Java would, as the launcher's parent.
func (p *plan) run(words []string) (status int, err error) {
	ending := awaitEnding()
	r := p.Request
	r.Argv, r.Env, r.Supervisor = append(r.Argv, words[p.Words:]...), []string{}, os.Getpid()
	for _, v := range p.Variables {
		r.Env = append(r.Env, v.resolve(words))
	}
	for name, place := range r.Contents {
		if place == p.FreshHome {
			var outer string
			if outer, r.Contents[name], err = newHome(p.Temporary); err != nil {
				return 0, err
			}
			defer func() { err = cmp.Or(err, removeHome(outer)) }()
		}
	}
	status, result, err := p.launch(&r, ending)
	if err != nil {
		os.Remove(p.Record)
		return 0, err
	}
	if len(result) == 0 && ending.signal() != 0 {
		result = []byte(`{"outcome": "cancelled"}`)
	}
	p.report(status, result)
	if signal := ending.signal(); signal != 0 {
		return 128 + int(signal), nil
	} else if len(result) == 0 {
		return statusFailed, nil
	}
	return status, nil
}

// launch does as Run.java does. It returns the launcher's status and its result, which is empty if it died.
func (p *plan) launch(r *request, ending *ending) (int, []byte, error) {
	folder, err := os.MkdirTemp(p.Temporary, "joulebox-run")
	if err != nil {
		return 0, nil, err
	}
	defer os.RemoveAll(folder)
	files := []string{filepath.Join(folder, "bundle.json"), filepath.Join(folder, "request.json"), filepath.Join(folder, "result.json")}
	text, _ := json.Marshal(r)
	if err := cmp.Or(os.WriteFile(files[0], []byte(p.Bundle), 0o600), os.WriteFile(files[1], text, 0o600)); err != nil {
		return 0, nil, err
	}
	result, err := os.OpenFile(files[2], os.O_RDONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return 0, nil, err
	}
	input := 0
	if !p.ReadsInput {
		if input, err = syscall.Open(os.DevNull, syscall.O_RDONLY|syscall.O_CLOEXEC, 0); err != nil {
			return 0, nil, &os.PathError{Op: "open", Path: os.DevNull, Err: err}
		}
	}
	argv := append([]string{p.Launcher, "--consume"}, files...)
	pidfd := -1
	pid, err := syscall.ForkExec(p.Launcher, argv, &syscall.ProcAttr{
		Files: []uintptr{uintptr(input), 1, 2}, Sys: &syscall.SysProcAttr{PidFD: &pidfd}})
	if err != nil {
		return 0, nil, fmt.Errorf("cannot start %s: %w", p.Launcher, err)
	}
	ending.cancels(pidfd)
	var how syscall.WaitStatus
	for err = syscall.EINTR; err == syscall.EINTR; {
		_, err = syscall.Wait4(pid, &how, 0, nil)
	}
	status := how.ExitStatus()
	if how.Signaled() {
		status = 128 + int(how.Signal())
	}
	text, unread := io.ReadAll(result)
	return status, text, cmp.Or(err, unread)
}

func (p *plan) report(status int, result []byte) {
	var outcome struct {
		Outcome, Limit string
		Status, Signal int
	}
	json.Unmarshal(result, &outcome)
	detail := cmp.Or(outcome.Limit, strconv.Itoa(cmp.Or(outcome.Signal, outcome.Status)))
	for _, key := range []string{outcome.Outcome + " " + detail, outcome.Outcome} {
		if message, known := p.Messages[key]; known {
			if message != "" {
				complain(message)
			}
			return
		}
	}
	// Java may be able to repair whatever went wrong, so the next run is left to it.
	os.Remove(p.Record)
	explainer := exec.Command(p.Explainer[0], append(p.Explainer[1:], strconv.Itoa(status))...)
	explainer.Env, explainer.Stdin = []string{}, bytes.NewReader(result)
	if message, err := explainer.Output(); err != nil {
		complain(fmt.Sprintf("the launcher ended with status %d: %s", status, result))
	} else if len(message) > 0 {
		complain(string(message))
	}
}
