// Command rerun repeats a "joulebox run" without Java, for as long as nothing has changed that Java read in deciding it.
//
//	rerun record LINK LIB JAVA WORD...   keeps the decision on standard input, and points LINK at this program
//	rerun check LINK LIB JAVA WORD...    prints the plan for a command line, or fails; descriptor 3 is the command's output
//	rerun run WORD...                    carries out the plan in JOULEBOX_PLAN
//
// LIB and JAVA are the jars' folder and the java that the command would start. The records lie beside LINK.
//
// It understands no option and derives no policy: Rerun.java writes all of that down. The check is a process of its own
// so that the script can start Java whatever goes wrong with it, damage to this program included.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

const statusFailed = 125

func main() {
	status, err := dispatch(os.Args[1:])
	if err != nil {
		complain(err.Error())
		status = statusFailed
	}
	os.Exit(status)
}

func dispatch(args []string) (int, error) {
	switch {
	case len(args) > 4 && args[0] == "record":
		var d decision
		if err := json.NewDecoder(os.Stdin).Decode(&d); err != nil {
			return 0, err
		}
		return 0, shelfOf(args).keep(args[4:], &d)
	case len(args) > 4 && args[0] == "check":
		d, err := shelfOf(args).find(args[4:])
		if err != nil {
			return 0, err
		}
		return 0, json.NewEncoder(os.Stdout).Encode(d.Plan)
	case len(args) > 1 && args[0] == "run":
		var p plan
		if err := json.Unmarshal([]byte(os.Getenv("JOULEBOX_PLAN")), &p); err != nil {
			return 0, fmt.Errorf("the plan of the run: %w", err)
		}
		return p.run(args[1:])
	}
	return 0, errors.New("usage: rerun record|check LINK LIB JAVA WORD... | rerun run WORD...")
}

func shelfOf(args []string) *shelf {
	return &shelf{folder: filepath.Dir(args[1]), link: args[1], lib: args[2], java: filepath.Clean(args[3])}
}

// complain avoids os.Stderr, which would end the process if nobody reads it.
func complain(message string) { syscall.Write(2, []byte("joulebox: "+message+"\n")) }
