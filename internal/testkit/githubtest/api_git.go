package githubtest

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"adrbot/internal/testkit/githubtest/internal/bare"
)

func unlessEmpty(handle func(*request) (any, error)) func(*request) (any, error) {
	return func(q *request) (any, error) {
		if len(q.repo.branches) == 0 {
			return nil, errEmpty
		}
		return handle(q)
	}
}

// branch gives the branch that the path's ref names, if it exists.
func (q *request) branch() (string, bool) {
	name, isBranch := strings.CutPrefix(q.param("ref"), "heads/")
	return name, isBranch && q.repo.branches[name] != ""
}

func getRef(q *request) (any, error) {
	branch, exists := q.branch()
	if !exists {
		return nil, errNotFound
	}
	return q.repo.refJSON(branch), nil
}

func createRef(q *request) (any, error) {
	var in struct{ Ref, SHA string }
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	branch, isBranch := strings.CutPrefix(in.Ref, headsPrefix)
	switch {
	case !isBranch:
		return nil, unprocessable("%s is not a valid ref name: the stand-in keeps only %s", in.Ref, headsPrefix)
	case q.repo.branches[branch] != "":
		return nil, unprocessable("Reference already exists")
	}
	return q.setRef(branch, in.SHA, false)
}

func updateRef(q *request) (any, error) {
	var in struct {
		SHA   string
		Force bool
	}
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	branch, exists := q.branch()
	if !exists {
		return nil, errNoRef
	}
	return q.setRef(branch, in.SHA, in.Force)
}

func (q *request) setRef(branch, sha string, force bool) (any, error) {
	r := q.repo
	if resolved, err := r.git.Resolve(sha); err != nil || resolved != sha {
		return nil, unprocessable("Object does not exist")
	}
	p, err := r.planPush(q.actor(), branch, sha)
	if err != nil {
		return nil, err
	}
	if p.forced && !force {
		return nil, unprocessable("Update is not a fast forward")
	}
	if err := r.checkRules(p); err != nil {
		return nil, err
	}
	if err := r.applyPush(p); err != nil {
		return nil, err
	}
	return r.refJSON(branch), nil
}

func deleteRef(q *request) (any, error) {
	branch, exists := q.branch()
	if !exists {
		return nil, errNoRef
	}
	if err := q.repo.checkRules(push{branch: branch}); err != nil {
		return nil, err
	}
	return nil, q.repo.moveBranch(q.actor(), branch, "")
}

func createBlob(q *request) (any, error) {
	var in struct{ Content, Encoding string }
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	switch in.Encoding {
	case "", "utf-8":
	case "base64":
		content, err := base64.StdEncoding.DecodeString(in.Content)
		if err != nil {
			return nil, unprocessable("content is not valid Base64")
		}
		in.Content = string(content)
	default:
		return nil, unprocessable("encoding must be utf-8 or base64")
	}
	sha, err := q.repo.git.WriteBlob(in.Content)
	return q.repo.gitObjectJSON("blobs", sha), err
}

type treeEntry struct {
	Path, Mode string
	SHA        json.RawMessage // null deletes, which differs from absent
	Content    *string
}

func (e treeEntry) edit() (bare.Edit, error) {
	edit := bare.Edit{Path: e.Path, Mode: e.Mode}
	switch {
	case !slices.Contains([]string{bare.ModeFile, bare.ModeSymlink, "100755", "040000", "160000"}, e.Mode):
		return edit, unprocessable("Must supply a valid tree.mode")
	case (e.Content == nil) == (e.SHA == nil):
		return edit, unprocessable("Must supply either tree.sha or tree.content, and not both")
	case e.Content != nil:
		edit.Content = *e.Content
	case string(e.SHA) == "null":
		edit.Delete = true
	case json.Unmarshal(e.SHA, &edit.SHA) != nil || edit.SHA == "":
		return edit, unprocessable("tree.sha %s is not a valid object", e.SHA)
	}
	return edit, nil
}

func createTree(q *request) (any, error) {
	var in struct {
		Base string `json:"base_tree"`
		Tree []treeEntry
	}
	err := q.decode(&in)
	if err != nil {
		return nil, err
	}
	if len(in.Tree) == 0 || in.Base != "" && !bare.IsObjectID(in.Base) {
		return nil, unprocessable("Invalid tree info")
	}
	edits := make([]bare.Edit, len(in.Tree))
	for i, entry := range in.Tree {
		if isWorkflow(entry.Path) {
			if err := q.needs("workflows"); err != nil {
				return nil, err
			}
		}
		if edits[i], err = entry.edit(); err != nil {
			return nil, err
		}
	}
	sha, err := q.repo.git.WriteTree(in.Base, edits)
	if err != nil {
		return nil, unprocessable("%v", err)
	}
	entries, err := q.repo.git.List(sha)
	return q.repo.gitObjectJSON("trees", sha).with(object{
		"truncated": false,
		"tree": each(entries, func(e bare.Entry) object {
			return object{"path": e.Path, "mode": e.Mode, "type": e.Type, "sha": e.SHA}
		}),
	}), err
}

func createCommit(q *request) (any, error) {
	var in struct {
		Message, Tree, Signature string
		Parents                  []string
		Author, Committer        *bare.Signature
	}
	err := q.decode(&in)
	if err != nil {
		return nil, err
	}
	for _, id := range append([]string{in.Tree}, in.Parents...) {
		if !bare.IsObjectID(id) {
			return nil, unprocessable("The tree and each parent must be 40 hexadecimal characters, not %q", id)
		}
	}
	c := bare.Commit{Tree: in.Tree, Parents: in.Parents, Message: in.Message, Author: signedOr(in.Author, signatureOf(q.actor()))}
	if in.Author == nil && in.Committer == nil && in.Signature == "" {
		c.Committer = githubSignature()
		c.SHA, err = q.repo.writeSigned(c)
	} else {
		c.Committer = signedOr(in.Committer, c.Author)
		c.SHA, err = q.repo.git.WriteCommit(c)
	}
	if err != nil {
		return nil, unprocessable("Tree or parent SHA does not exist: %v", err)
	}
	return q.repo.gitCommitJSON(c), nil
}

func signedOr(given *bare.Signature, fallback bare.Signature) bare.Signature {
	if given == nil {
		return fallback
	}
	return bare.Signature{Name: given.Name, Email: given.Email, Date: cmp.Or(given.Date, time.Now())}
}

// getContent serves one file. A folder is not found.
func getContent(q *request) (any, error) {
	r, file := q.repo, q.param("path")
	if len(r.branches) == 0 {
		return nil, refuse(http.StatusNotFound, "This repository is empty.")
	}
	ref := cmp.Or(q.query("ref"), r.defaultBranch)
	entries, err := r.git.List("--end-of-options", ref, file)
	if err != nil || len(entries) != 1 || entries[0].Type != "blob" || entries[0].Path != file {
		return nil, errNotFound
	}
	contents, err := r.git.Contents(entries)
	return r.contentJSON(ref, entries[0], contents[file]), err
}
