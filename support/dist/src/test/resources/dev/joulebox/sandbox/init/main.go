// Command init is the whole user space of the test's virtual machine. It runs the launcher on each folder of /cases, as
// root and as another user, prints one line for each run, and powers off.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

func main() {
	leaveInitramfs()
	cases, err := filepath.Glob("/cases/*")
	check(err)
	for _, folder := range cases {
		for _, uid := range []int{0, 4242} {
			run(folder, uid)
		}
	}
	check(syscall.Reboot(syscall.LINUX_REBOOT_CMD_POWER_OFF))
}

// The kernel refuses pivot_root on its initial root, and a user namespace in a chroot.
func leaveInitramfs() {
	check(os.Mkdir("/new", 0o755))
	check(syscall.Mount("tmpfs", "/new", "tmpfs", 0, "mode=755"))
	check(os.CopyFS("/new", os.DirFS("/files")))
	check(os.Chdir("/new"))
	check(syscall.Mount(".", "/", "", syscall.MS_MOVE, ""))
	check(syscall.Chroot("."))
	for folder, kind := range map[string]string{"/proc": "proc", "/dev": "devtmpfs"} {
		check(os.Mkdir(folder, 0o755))
		check(syscall.Mount(kind, folder, kind, 0, ""))
	}
}

func run(folder string, uid int) {
	check(os.RemoveAll("/work"))
	for _, made := range []string{"/work", "/work/home"} {
		check(os.Mkdir(made, 0o700))
		check(os.Chown(made, uid, uid))
	}
	command := exec.Command("/launcher", folder+"/bundle", folder+"/request", "/work/result")
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}}
	output, _ := command.CombinedOutput() // the result says how it ended
	result, err := os.ReadFile("/work/result")
	check(err)
	line, err := json.Marshal(map[string]any{"name": filepath.Base(folder), "uid": uid, "output": output, "result": result})
	check(err)
	fmt.Printf("\nRUN %s\n", line)
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
