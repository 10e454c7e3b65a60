package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"

	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/text/lazy"
)

const (
	workflowPath = ".github/workflows/adrbot.yml"
	// usualAction follows the name of the account that holds a copy of adrbot.
	usualAction = "/adrbot/deploy/action@main"
)

//go:embed init_workflow.yml
var workflowTemplate string

var (
	// remoteOwner finds OWNER in SCHEME://HOST/OWNER/NAME and in HOST:OWNER/NAME.
	remoteOwner = lazy.Regexp(`^(?:(?:https?|ssh|git)://[^/]+/|[^/:]{2,}:/?)(\w[\w-]*)/[^/]+/?$`)
	// actionName matches OWNER/NAME/FOLDER@REF, and finds OWNER/NAME.
	actionName = lazy.Regexp(`^(\w[\w-]*/[\w.-]+)(?:/[\w.-]+)*@[\w./+-]+$`)
	// notInBranch matches what git allows in no branch's name.
	notInBranch = lazy.Regexp(`[[:cntrl:] ~^:?*\[\\]`)
)

// workflow is what differs between two repositories' workflows.
type workflow struct {
	uses, branch string
}

// complete takes what was not given from a checkout, and checks the whole.
func (w *workflow) complete(ctx context.Context, checkout *gitrepo.Checkout, note func(string)) error {
	if w.uses == "" {
		owner := remoteOwner().FindStringSubmatch(checkout.OriginURL(ctx))
		if owner == nil {
			return errors.New("this checkout has no remote \"origin\" on GitHub, so name your copy of adrbot: --uses OWNER" + usualAction)
		}
		w.uses = owner[1] + usualAction
	}
	if !actionName().MatchString(w.uses) {
		return fmt.Errorf("--uses must have the form OWNER%s, not %q", usualAction, w.uses)
	}
	if notInBranch().MatchString(w.branch) {
		return fmt.Errorf("--branch must be one branch's name, not %q", w.branch)
	}
	if w.branch != "" {
		return nil
	}
	branch, guessed, err := checkout.DefaultBranch(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("finding the default branch: %w", err)
	case branch == "":
		return errors.New("this checkout does not know its default branch, so name it with --branch")
	case guessed:
		note("warning: I guessed that the default branch is " + branch + "; if it is not, name it with --branch")
	}
	w.branch = branch
	return nil
}

func (w *workflow) text() string {
	// The branch stands in a pattern, inside YAML's single quotes.
	branch := strings.NewReplacer("+", `\+`, "!", `\!`, "'", "''").Replace(w.branch)
	return strings.NewReplacer("DEFAULT-BRANCH", branch, "THE-ACTION", w.uses).Replace(workflowTemplate)
}

// actionRepository is the OWNER/NAME that holds the action.
func (w *workflow) actionRepository() string { return actionName().FindStringSubmatch(w.uses)[1] }
