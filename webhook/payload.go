package webhook

import (
	"errors"
	"strings"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/text/lazy"
)

// payload is the little that adrbot reads of any delivery. It has no URL, since
// none is ever taken from one.
type payload struct {
	Action       string
	Sender       user
	Installation struct{ ID int64 }
	Repository   repository

	// Of installation and installation_repositories.
	Repositories []repository
	Added        []repository `json:"repositories_added"`
	Removed      []repository `json:"repositories_removed"`

	// Of push.
	Ref, Before, After string

	Pull struct {
		Number int
		Merged bool
		State  string
		Head   struct{ Ref, SHA string }
	} `json:"pull_request"`
	Issue struct {
		Number int
		Pull   *struct{} `json:"pull_request"`
	}
	Comment struct {
		ID      int64
		User    user
		Body    string
		Created time.Time `json:"created_at"`
	}
	Changes struct {
		Body struct{ From string }
		Base *struct{}
	}

	// Of merge_group, which only a workflow hears.
	Group struct {
		Ref    string `json:"head_ref"`
		Commit string `json:"head_sha"`
	} `json:"merge_group"`

	// Of check_run and check_suite.
	Run struct {
		Commit string `json:"head_sha"`
		Suite  suite  `json:"check_suite"`
	} `json:"check_run"`
	Suite suite `json:"check_suite"`
}

// suite is the App's checks on one commit.
type suite struct {
	Commit string `json:"head_sha"`
	Branch string `json:"head_branch"`
}

type user struct{ Login, Type string }

func (u user) value() forge.User { return forge.User{Login: u.Login, Bot: u.Type == "Bot"} }

type repository struct {
	ID            int64
	FullName      string `json:"full_name"`
	DefaultBranch string `json:"default_branch"`
}

// Names and hashes reach URLs and git's arguments, so they are held to what
// GitHub and git allow.
var (
	fullName  = lazy.Regexp(`^\w[\w.-]{0,99}/[\w.-]{1,100}$`)
	login     = lazy.Regexp(`^\w[\w.-]{0,99}(\[bot\])?$`)
	commitID  = lazy.Regexp(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
	notBranch = lazy.Regexp(`^$|^[-/.]|^@$|[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|/\.|\.lock(/|$)|[/.]$`)
)

func (r repository) value(installation int64) (forge.Repo, error) {
	owner, name, _ := strings.Cut(r.FullName, "/")
	switch {
	case r.ID <= 0 || !fullName().MatchString(r.FullName) || name == "." || name == "..":
		return forge.Repo{}, errors.New("the repository's id or name is not valid")
	case r.DefaultBranch != "" && notBranch().MatchString(r.DefaultBranch):
		return forge.Repo{}, errors.New("the default branch's name is not valid")
	}
	return forge.Repo{ID: r.ID, Installation: installation, Owner: owner, Name: name, DefaultBranch: r.DefaultBranch}, nil
}

// commit is a push's end, which is empty where the branch did not exist.
func commit(id string) string {
	if strings.Trim(id, "0") == "" {
		return ""
	}
	return id
}
