// Command helper does for the supervisor what Java cannot. It runs on the host, and speaks in lines of JSON.
//
//	helper channel BELL                          carries one shell's requests to the dispatcher
//	helper watch FOLDER DISK FILES TASKS MEMORY  measures a folder, and the sandboxes at work in it, against these limits
//
// It ends when its input does, and so never outlives the supervisor.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"sync"
	"syscall"
)

func main() {
	// A terminal sends these to the supervisor's whole group, and it is for the supervisor to act on them.
	signal.Ignore(syscall.SIGINT, syscall.SIGQUIT, syscall.SIGHUP)
	if err := run(os.Args[1:]); err != nil {
		fail(err)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "channel":
		return serveChannel(args[1])
	case len(args) == 6 && args[0] == "watch":
		var limits [4]int64
		for i := range limits {
			var err error
			if limits[i], err = strconv.ParseInt(args[2+i], 10, 64); err != nil {
				return err
			}
		}
		return watch(args[1], amount{limits[0], limits[1]}, load{limits[2], limits[3]})
	}
	return errors.New("usage: helper channel BELL | watch FOLDER DISK FILES TASKS MEMORY")
}

type event map[string]any

var output sync.Mutex

func emit(e event) {
	output.Lock()
	defer output.Unlock()
	json.NewEncoder(os.Stdout).Encode(e)
}

func fail(err error) {
	emit(event{"event": "failed", "detail": fmt.Sprint(err)})
	os.Exit(1)
}

// obey hands each of the supervisor's orders to do, until there are no more.
func obey[T any](do func(T)) {
	for orders := json.NewDecoder(os.Stdin); ; {
		var order T
		if orders.Decode(&order) != nil {
			return
		}
		do(order)
	}
}
