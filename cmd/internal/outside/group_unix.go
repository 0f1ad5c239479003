//go:build unix

package outside

import (
	"os"
	"syscall"
)

// killGroup kills what a program has started, such as the interpreter behind a shell script.
func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // It fails if nothing is left.
}
