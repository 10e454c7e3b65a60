package githubtest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// installationOn finds or makes an owner's installation. The caller holds s.mu.
func (s *Server) installationOn(owner string) *installation {
	key := strings.ToLower(owner)
	if s.installations[key] == nil {
		s.installations[key] = &installation{id: s.nextID()}
	}
	return s.installations[key]
}

// Install gives the App some of one owner's repositories that were hidden or
// removed. The owner's first are a new installation; the rest are added to it.
func (s *Server) Install(repos ...*Repo) error {
	var inst *installation
	var owner string
	var listed []object
	for _, r := range repos {
		r.mu.Lock()
		s.mu.Lock()
		if owner == "" || owner == r.owner {
			owner, inst = r.owner, s.installationOn(r.owner)
			r.installation, r.hidden = inst, false
			listed = append(listed, r.listedJSON())
		}
		s.mu.Unlock()
		r.mu.Unlock()
	}
	if len(repos) == 0 || len(listed) < len(repos) {
		return errors.New("Install takes the repositories of one owner")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if inst.announced {
		s.send("installation_repositories", inst, owner, object{"action": "added", "repositories_added": listed, "repositories_removed": []object{}})
	} else {
		s.send("installation", inst, owner, object{"action": "created", "repositories": listed})
	}
	inst.announced = true
	return nil
}

// Uninstall ends the App's installation on an owner. A later one has a new id.
func (s *Server) Uninstall(owner string) error {
	s.mu.Lock()
	inst := s.installations[strings.ToLower(owner)]
	delete(s.installations, strings.ToLower(owner))
	maps.DeleteFunc(s.tokens, func(_ string, t *token) bool { return t.installation == inst })
	for _, r := range s.repos {
		r.hidden = r.hidden || r.installation == inst
	}
	s.mu.Unlock()
	if inst == nil {
		return fmt.Errorf("the App is not installed on %q", owner)
	}
	s.send("installation", inst, owner, object{"action": "deleted"})
	return nil
}

// Remove takes the repository out of its owner's installation.
func (r *Repo) Remove() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.server.mu.Lock()
	defer r.server.mu.Unlock()
	r.hidden = true
	r.server.send("installation_repositories", r.installation, r.owner, object{
		"action": "removed", "repositories_added": []object{}, "repositories_removed": []object{r.listedJSON()},
	})
}

// Transfer moves the repository to another owner, on whom the App is installed.
// Only that installation is told. The old name redirects.
func (r *Repo) Transfer(owner string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.server
	s.mu.Lock()
	err := s.register(owner+"/"+r.name, r)
	if err == nil {
		r.owner, r.installation = owner, s.installationOn(owner)
		r.installation.announced = true
	}
	s.mu.Unlock()
	if err == nil {
		r.emitRepository("transferred")
	}
	return err
}

func (r *Repo) emitRepository(action string) {
	r.emit("repository", "metadata", r.owner, object{"action": action})
}

// listedJSON is the little that installation events say of a repository.
func (r *Repo) listedJSON() object {
	return identity("Repository", r.id).with(object{"name": r.name, "full_name": r.fullName(), "private": r.private})
}

func listInstallations(q *request) (any, error) {
	s := q.server
	s.mu.Lock()
	defer s.mu.Unlock()
	owners := filter(slices.Sorted(maps.Keys(s.installations)), func(owner string) bool { return s.installations[owner].announced })
	return page(q, owners, func(owner string) object {
		inst := s.installations[owner]
		var suspended time.Time
		if inst.suspended {
			suspended = time.Now()
		}
		return object{
			"id": inst.id, "app_id": AppID, "app_slug": AppSlug,
			// The description wants an account to pass for an enterprise too.
			"account":   s.organisationJSON(owner).with(object{"name": owner, "slug": owner}.withAll(nil, "created_at updated_at")),
			"target_id": hashID(owner), "target_type": "Organization", "repository_selection": "selected",
			"permissions": maps.Clone(s.granted), "events": slices.Clone(s.events),
			"created_at": stamp(s.started), "updated_at": stamp(s.started), "suspended_at": stamp(suspended),
		}.withAll(nil, "single_file_name suspended_by").withURLs(s.URL, "access_tokens html repositories")
	}), nil
}
