package githubtest

import (
	"fmt"
	"hash/crc32"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"
)

// object is a JSON object. A nil one is null. It shares nothing with the state
// that it shows, so it can be encoded after the lock is released.
type object map[string]any

func (o object) with(more object) object {
	maps.Copy(o, more)
	return o
}

// withURLs adds NAME_url for each name, as base/NAME. adrbot must never follow
// these, so they are present and well formed but lead nowhere.
func (o object) withURLs(base, names string) object {
	for name := range strings.FieldsSeq(names) {
		o[name+"_url"] = base + "/" + name
	}
	return o
}

func (o object) withAll(value any, keys string) object {
	for key := range strings.FieldsSeq(keys) {
		o[key] = value
	}
	return o
}

func identity(kind string, id int64) object {
	return object{"id": id, "node_id": fmt.Sprint(kind, "_", id)}
}

// hashID gives a stable id to something that the stand-in knows only by name.
func hashID(name string) int64 { return int64(crc32.ChecksumIEEE([]byte(strings.ToLower(name)))) }

func stamp(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UTC().Format(time.RFC3339)
}

func orNull(s string) any {
	if s == "" {
		return nil
	}
	return s
}

func escapePath(path string) string { return (&url.URL{Path: path}).EscapedPath() }

func (r *Repo) apiURL(format string, args ...any) string {
	return r.server.URL + APIPath + "/repos/" + r.fullName() + fmt.Sprintf(format, args...)
}

func (r *Repo) webURL(format string, args ...any) string {
	return r.server.URL + "/" + r.fullName() + fmt.Sprintf(format, args...)
}

func (s *Server) userJSON(login string) object {
	kind, name := "User", url.PathEscape(login)
	if strings.HasSuffix(login, "[bot]") {
		kind = "Bot"
	}
	self := s.URL + APIPath + "/users/" + name
	return identity(kind, hashID(login)).with(object{
		"login": login, "type": kind, "site_admin": false, "gravatar_id": "", "url": self, "html_url": s.URL + "/" + name,
	}).withURLs(self, "avatar events followers following gists organizations received_events repos starred subscriptions")
}

func (s *Server) organisationJSON(login string) object {
	return s.userJSON(login).with(object{"type": "Organization"})
}

func (s *Server) appJSON() object {
	s.mu.Lock()
	defer s.mu.Unlock()
	return identity("App", AppID).with(object{
		"slug": AppSlug, "name": AppSlug, "client_id": ClientID, "description": nil,
		"owner": s.organisationJSON("stand-in"), "external_url": s.URL, "html_url": s.URL + "/github-apps/" + AppSlug,
		"created_at": stamp(s.started), "updated_at": stamp(s.started),
		"permissions": maps.Clone(s.granted), "events": slices.Clone(s.events),
	})
}

const repoURLs = `archive assignees blobs branches collaborators comments commits compare contents contributors
	deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events issues keys
	labels languages merges milestones notifications pulls releases stargazers statuses subscribers subscription
	tags teams trees`

// repoJSON shows the repository, or for another owner their fork of it.
func (r *Repo) repoJSON(owner string) object {
	s, fullName := r.server, owner+"/"+r.name
	self, web := s.URL+APIPath+"/repos/"+fullName, s.URL+"/"+fullName
	o := identity("Repository", r.id).with(object{"owner": s.organisationJSON(owner)})
	if owner != r.owner {
		o = identity("Repository", hashID(fullName)).with(object{"owner": s.userJSON(owner)})
	}
	return o.with(object{
		"name": r.name, "full_name": fullName, "default_branch": r.defaultBranch, "url": self, "html_url": web,
		"private": r.private, "fork": owner != r.owner, "archived": r.archived, "has_issues": !r.issuesOff,
	}).
		withURLs(self, repoURLs).
		withAll(web+".git", "clone_url git_url ssh_url svn_url").
		withAll(stamp(r.created), "created_at updated_at pushed_at").
		withAll(len(filter(r.issues, (*issue).open)), "open_issues open_issues_count").
		withAll(0, "forks forks_count network_count size stargazers_count subscribers_count watchers watchers_count").
		withAll(false, "disabled has_discussions has_downloads has_pages has_projects has_wiki").
		withAll(nil, "description homepage language license mirror_url")
}

// authoredBy gives the fields that say who wrote something.
func (r *Repo) authoredBy(login string) object {
	association := "NONE"
	if r.isCollaborator(login) {
		association = "CONTRIBUTOR" // as for a private member: no guide to permission
	}
	return object{"user": r.server.userJSON(login), "author_association": association}
}
