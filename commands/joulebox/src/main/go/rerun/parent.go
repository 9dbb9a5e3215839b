package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func ofParent(file string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", os.Getppid(), file))
	return string(text)
}

func parentIgnores(signal syscall.Signal) bool {
	_, rest, _ := strings.Cut(ofParent("status"), "\nSigIgn:\t")
	field, _, _ := strings.Cut(rest, "\n")
	ignored, err := strconv.ParseUint(field, 16, 64)
	return err != nil || ignored&(1<<(signal-1)) != 0
}

func parentStart() (time.Time, error) {
	const startTime, tick = 19, 10 * time.Millisecond // counting from the field after the name
	now, stat := time.Now(), ofParent("stat")
	uptime, _ := os.ReadFile("/proc/uptime")
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	var seconds float64
	if _, err := fmt.Sscan(string(uptime), &seconds); err != nil || len(fields) <= startTime {
		return now, errors.New("cannot tell when Java started")
	}
	ticks, err := strconv.ParseInt(fields[startTime], 10, 64)
	return now.Add(time.Duration(ticks-1)*tick - time.Duration(seconds*float64(time.Second))), err
}
