package ghlogin

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// programTimeout leaves a person the time to unlock a keyring.
const programTimeout = time.Minute

// storedToken returns the token of gh's login to a host, or "".
func storedToken(ctx context.Context, host string) string {
	return output(ctx, "gh", "auth", "token", "--hostname", host)
}

// sshHost returns the host that an alias in the person's ssh settings stands for.
// It only prints the settings, and opens no connection.
func sshHost(ctx context.Context, alias string) string {
	for line := range strings.Lines(output(ctx, "ssh", "-G", alias)) {
		host, found := strings.CutPrefix(plainHost(strings.TrimSpace(line)), "hostname ")
		if found && hostPattern.MatchString(host) {
			return plainHost(host)
		}
	}
	return alias
}

// output is what a program prints, or "" if it is missing or fails. It runs without
// the tokens' variables, since gh would answer with one of those for any host at all.
func output(ctx context.Context, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, programTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = time.Second
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		return slices.Contains(plainVariables, name) || slices.Contains(enterpriseVariables, name)
	})
	out, err := cmd.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}
