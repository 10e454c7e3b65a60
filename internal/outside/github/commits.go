package github

import (
	"cmp"
	"context"
	"encoding/base64"
	"net/http"
	"net/url"
	"unicode/utf8"

	gogithub "github.com/google/go-github/v62/github"

	"adrbot/internal/outside/forge"
)

type gitObject struct{ SHA string }

// CreateCommit makes a commit that no branch holds yet.
func (r *Repo) CreateCommit(ctx context.Context, commit forge.NewCommit) (string, error) {
	tree, err := r.createTree(ctx, commit.BaseTree, commit.Files)
	if err != nil {
		return "", err
	}
	var made gitObject
	body := map[string]any{"message": commit.Message, "tree": tree, "parents": append([]string{}, commit.Parents...)}
	err = r.write(ctx, request{"creating a commit", http.MethodPost, "git/commits", body}, &made)
	return made.SHA, err
}

func (r *Repo) createTree(ctx context.Context, base string, files []forge.NewFile) (string, error) {
	if len(files) == 0 { // GitHub refuses a tree with no entries
		return base, nil
	}
	body := struct {
		Base    string                `json:"base_tree,omitempty"`
		Entries []*gogithub.TreeEntry `json:"tree"`
	}{Base: base}
	for _, file := range files {
		entry, err := r.treeEntry(ctx, file)
		if err != nil {
			return "", err
		}
		body.Entries = append(body.Entries, entry)
	}
	var made gitObject
	err := r.write(ctx, request{"writing files", http.MethodPost, "git/trees", body}, &made)
	return made.SHA, err
}

func (r *Repo) treeEntry(ctx context.Context, file forge.NewFile) (*gogithub.TreeEntry, error) {
	entry := &gogithub.TreeEntry{Path: &file.Path, Mode: new(cmp.Or(file.Mode, "100644")), Type: new("blob")}
	if file.Mode == "160000" {
		entry.Type = new("commit")
	}
	switch {
	case file.Remove: // an entry with neither an id nor content
	case file.Blob != "":
		entry.SHA = &file.Blob
	case utf8.ValidString(file.Text):
		entry.Content = &file.Text
	default: // JSON would replace the bytes that are not UTF-8
		var made gitObject
		blob := gogithub.Blob{Content: new(base64.StdEncoding.EncodeToString([]byte(file.Text))), Encoding: new("base64")}
		entry.SHA = &made.SHA
		return entry, r.write(ctx, request{"writing a file", http.MethodPost, "git/blobs", blob}, &made)
	}
	return entry, nil
}

// BranchTip is the commit that a branch is at, or "" if there is no such branch.
func (r *Repo) BranchTip(ctx context.Context, branch string) (string, error) {
	var found struct{ Object gitObject }
	err := r.read(ctx, "reading a branch", (&url.URL{Path: "git/ref/heads/" + branch}).EscapedPath(), &found)
	if forge.IsMissing(err) || refusedWith(err, "repository is empty") {
		return "", nil
	}
	return found.Object.SHA, err
}

// MoveBranch returns forge.ErrRaced if the branch is not as the move expects.
func (r *Repo) MoveBranch(ctx context.Context, branch, commit string, move forge.BranchMove) error {
	path := (&url.URL{Path: "git/refs/heads/" + branch}).EscapedPath()
	req := request{"updating a branch", http.MethodPatch, path, map[string]any{"sha": commit, "force": move == forge.ResetBranch}}
	if move == forge.CreateBranch {
		req = request{"creating a branch", http.MethodPost, "git/refs", map[string]any{"sha": commit, "ref": "refs/heads/" + branch}}
	}
	err := r.write(ctx, req, nil)
	if refusedWith(err, "not a fast forward", "reference already exists", "reference does not exist") {
		return forge.ErrRaced
	}
	return err
}
