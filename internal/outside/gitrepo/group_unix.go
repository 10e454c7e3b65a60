//go:build unix

package gitrepo

import (
	"os/exec"
	"syscall"
)

// stopAsGroup makes cancelling a command reach the helpers that git starts.
func stopAsGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGINT) }
}
