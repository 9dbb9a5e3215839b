package main

import (
	"fmt"
	"io"
	"os"
	"runtime"
)

func main() {
	text, err := io.ReadAll(os.Stdin)
	fmt.Println(runtime.GOARCH, err, os.WriteFile("copied", text, 0o600))
}
