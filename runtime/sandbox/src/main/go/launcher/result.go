package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"syscall"
)

const (
	statusTimeLimit = 124
	statusFailed    = 125
	statusSignal    = 128
)

// An outcome is how a run ended. Kind decides which other fields are set.
type outcome struct {
	Kind    string
	Status  int
	Signal  syscall.Signal
	Refused *refusedCall
	Limit   string
	Step    string
	Detail  string
}

// A refusedCall is a system call as the filter saw it.
type refusedCall struct {
	Arch   uint32 `json:"arch"`
	Number int32  `json:"number"`
}

type result struct {
	outcome
	WallMicros   int64
	CPUMicros    int64
	HostUID      int
	Filters      [][]byte
	Survivors    []string
	FiltersError string
}

// marshal needs package json only for what an ordinary exit lacks: its first use would add to every launch.
func (r *result) marshal() []byte {
	text := fmt.Appendf(nil, `{"outcome":"%s","status":%d,"signal":%d,"wallMicros":%d,"cpuMicros":%d,"hostUid":%d`,
		r.Kind, r.Status, int(r.Signal), r.WallMicros, r.CPUMicros, r.HostUID)
	for key, value := range map[string]any{"refused": r.Refused, "limit": r.Limit, "step": r.Step, "detail": r.Detail,
		"filters": r.Filters, "survivors": r.Survivors, "filtersError": r.FiltersError} {
		if !reflect.ValueOf(value).IsZero() {
			encoded, _ := json.Marshal(value)
			text = fmt.Appendf(text, `,"%s":%s`, key, encoded)
		}
	}
	return append(text, '}')
}

func exited(status int) outcome { return outcome{Kind: "exited", Status: status} }

func signalled(signal syscall.Signal) outcome { return outcome{Kind: "signalled", Signal: signal} }

func cancelled(by syscall.Signal) outcome { return outcome{Kind: "cancelled", Signal: by} }

func violation(c *refusedCall) outcome {
	return outcome{Kind: "violation", Signal: syscall.SIGSYS, Refused: c}
}

func exceeded(limit string) outcome { return outcome{Kind: "limit", Limit: limit} }

func failed(err error) outcome {
	e := &stepError{"launcher", err}
	errors.As(err, &e)
	return outcome{Kind: "failed", Step: e.step, Detail: e.cause.Error()}
}

func (o outcome) exitStatus() int {
	switch {
	case o.Kind == "exited":
		return o.Status
	case o.Signal != 0:
		return statusSignal + int(o.Signal)
	case o.Limit == limitWallTime || o.Limit == limitCPUTime:
		return statusTimeLimit
	case o.Limit != "":
		return statusSignal + int(syscall.SIGXFSZ)
	}
	return statusFailed
}

// A stepError names the step of the launch that failed.
type stepError struct {
	step  string
	cause error
}

func (e *stepError) Error() string { return e.step + ": " + e.cause.Error() }

// inStep attributes err to a step, and passes nil through.
func inStep(step string, err error) error {
	if err == nil {
		return nil
	}
	return &stepError{step, err}
}

func stepErrorf(step, format string, args ...any) error {
	return &stepError{step, fmt.Errorf(format, args...)}
}
