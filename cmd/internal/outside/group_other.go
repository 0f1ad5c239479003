//go:build !unix

package outside

import (
	"os"
	"syscall"
)

// Without process groups only the program itself is killed. What it has started sees its input end.

func ownGroup() *syscall.SysProcAttr { return nil }

func killGroup(*os.Process) {}
