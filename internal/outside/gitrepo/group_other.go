//go:build !unix

package gitrepo

import "os/exec"

// stopAsGroup kills git alone: there are no process groups or signals here.
func stopAsGroup(cmd *exec.Cmd) { cmd.Cancel = func() error { return cmd.Process.Kill() } }
