package githubtest

import (
	"crypto/rand"
	"time"
)

// ReadToken returns a token such as a person makes for one repository, which can
// only read it. It shares the rate limit of the owner's installation.
func (r *Repo) ReadToken() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.server.mu.Lock()
	defer r.server.mu.Unlock()
	secret := "github_pat_" + rand.Text()
	r.server.tokens[secret] = &token{
		installation: r.installation, repos: []int64{r.id}, expires: time.Now().Add(24 * time.Hour),
		grants: Grants{"metadata": Read, "pull_requests": Read, "issues": Read},
	}
	return secret
}
