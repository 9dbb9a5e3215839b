// Command quota is the whole user space of a virtual machine. It mounts /disk with project quotas, fills a folder that
// the helper watches, prints how far it got, and powers off. It heeds no report of the helper's, so only the kernel can
// stop it.
package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"unsafe"
)

const home = "/data/files/home"

func main() {
	for folder, kind := range map[string]string{"/proc": "proc", "/dev": "devtmpfs"} {
		check(os.MkdirAll(folder, 0o755))
		check(syscall.Mount(kind, folder, kind, 0, ""))
	}
	mountDisk()
	check(os.MkdirAll(home+"/old", 0o777))
	check(os.Chmod(home+"/old", 0o777))
	check(os.WriteFile(home+"/old/earlier", make([]byte, 2<<20), 0o644))

	for _, round := range []struct {
		name string
		size int
	}{{"bytes", 64 << 10}, {"files", 0}} {
		helper := exec.Command("/helper", "watch", "/data/files", fmt.Sprint(10<<20), "300", "128", fmt.Sprint(1<<30))
		orders, _ := helper.StdinPipe()
		reports, _ := helper.StdoutPipe()
		check(helper.Start())
		_, err := bufio.NewReader(reports).ReadString('\n')
		check(err)
		fill(round.name, round.size)
		orders.Close()
		check(helper.Wait())
	}
	fill("unwatched", 32<<10)
	check(syscall.Reboot(syscall.LINUX_REBOOT_CMD_POWER_OFF))
}

func mountDisk() {
	modules, _ := filepath.Glob("/modules/*")
	for _, name := range modules {
		image, err := os.ReadFile(name)
		check(err)
		syscall.Syscall(syscall.SYS_INIT_MODULE, uintptr(unsafe.Pointer(&image[0])), uintptr(len(image)), uintptr(unsafe.Pointer(new(byte))))
	}
	const setFile = 0x4c00
	disk, err := syscall.Open("/disk", syscall.O_RDWR, 0)
	check(err)
	loop, err := syscall.Open("/dev/loop0", syscall.O_RDWR, 0)
	check(err)
	syscall.Syscall(syscall.SYS_IOCTL, uintptr(loop), setFile, uintptr(disk))
	check(os.Mkdir("/data", 0o755))
	check(syscall.Mount("/dev/loop0", "/data", "ext4", 0, "prjquota"))
}

// fill makes up to 500 files, without root's capabilities, as a sandbox would. Then it removes them.
func fill(name string, size int) {
	check(syscall.Seteuid(4242))
	folder := home + "/old/new"
	err := os.Mkdir(folder, 0o755)
	made := 0
	for ; err == nil && made < 500; made++ {
		err = os.WriteFile(fmt.Sprint(folder, "/", made), make([]byte, size), 0o644)
	}
	fmt.Printf("\nFILLED %s %d %v\n", name, made, err)
	check(syscall.Seteuid(0))
	check(os.RemoveAll(folder))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
