package outside

import "syscall"

// ownGroup puts a program in a process group of its own, and has it killed if this process is.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
