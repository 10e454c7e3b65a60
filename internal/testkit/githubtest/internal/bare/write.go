package bare

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// Modes of tree entries.
const (
	ModeFile    = "100644"
	ModeSymlink = "120000"
)

// ErrConflict is returned by a merge that git cannot resolve.
var ErrConflict = errors.New("merge conflict")

var objectID = regexp.MustCompile(`^[0-9a-f]{40}$`)

// IsObjectID reports whether s is a full object id.
func IsObjectID(s string) bool { return objectID.MatchString(s) }

// Edit is one change to a tree: it deletes Path, or sets it to the object SHA,
// or else to Content.
type Edit struct {
	Path, Mode   string
	SHA, Content string
	Delete       bool
}

// Signature says who made a commit, and when.
type Signature struct {
	Name, Email string
	Date        time.Time
}

// WriteBlob stores content and returns its id.
func (r Repo) WriteBlob(content string) (string, error) {
	out, err := r.feed(content, "hash-object", "-w", "--stdin")
	return strings.TrimSpace(out), err
}

// WriteTree applies edits to base, which is a tree, a commit, or empty for no
// files at all, and returns the new tree.
func (r Repo) WriteTree(base string, edits []Edit) (string, error) {
	// fast-import builds trees only inside a commit; the final reset discards it.
	var script strings.Builder
	script.WriteString("commit refs/scratch\ncommitter x <x> 0 +0000\ndata 0\n")
	if base != "" {
		tree, err := r.run("rev-parse", "--verify", "--end-of-options", base+"^{tree}")
		if err != nil {
			return "", fmt.Errorf("base_tree is not a valid tree oid: %w", err)
		}
		fmt.Fprintf(&script, "M 040000 %s \"\"\n", strings.TrimSpace(tree))
	}
	for _, e := range edits {
		if err := e.appendTo(&script); err != nil {
			return "", err
		}
	}
	script.WriteString("ls \"\"\n\nreset refs/scratch\n")
	out, err := r.feed(script.String(), "fast-import", "--quiet")
	if err != nil {
		return "", err
	}
	lines := strings.Split(strings.TrimSpace(out), "\n")
	for _, line := range lines {
		if path, missing := strings.CutPrefix(line, "missing "); missing {
			return "", fmt.Errorf("cannot delete %s, which does not exist", path)
		}
	}
	return strings.Fields(lines[len(lines)-1])[2], nil
}

var pathEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func (e Edit) appendTo(script *strings.Builder) error {
	for part := range strings.SplitSeq(e.Path, "/") {
		isReserved := part == "." || part == ".." || strings.EqualFold(part, ".git")
		if part == "" || isReserved || strings.Contains(part, "\x00") {
			return fmt.Errorf("tree.path contains a malformed path component: %q", e.Path)
		}
	}
	path := `"` + pathEscaper.Replace(e.Path) + `"`
	switch {
	case e.Delete:
		fmt.Fprintf(script, "ls %s\nD %s\n", path, path)
	case e.SHA == "":
		fmt.Fprintf(script, "M %s inline %s\ndata %d\n%s\n", e.Mode, path, len(e.Content), e.Content)
	case IsObjectID(e.SHA):
		fmt.Fprintf(script, "M %s %s %s\n", e.Mode, e.SHA, path)
	default:
		return fmt.Errorf("tree.sha %q is not a valid object", e.SHA)
	}
	return nil
}

// WriteCommit stores the tree, parents, signatures and message of c, and
// returns the commit's id.
func (r Repo) WriteCommit(c Commit) (string, error) {
	args := []string{"commit-tree", c.Tree}
	for _, parent := range c.Parents {
		args = append(args, "-p", parent)
	}
	cmd := r.command(c.Message, args...)
	cmd.Env = append(append(cmd.Env, c.Author.env("AUTHOR")...), c.Committer.env("COMMITTER")...)
	out, err := output(cmd)
	return strings.TrimSpace(out), err
}

func (s Signature) env(role string) []string {
	return []string{
		"GIT_" + role + "_NAME=" + s.Name,
		"GIT_" + role + "_EMAIL=" + s.Email,
		fmt.Sprintf("GIT_%s_DATE=@%d %s", role, s.Date.Unix(), s.Date.Format("-0700")),
	}
}

// Merge returns the tree that merging two commits gives.
func (r Repo) Merge(ours, theirs string) (string, error) {
	out, err := r.run("merge-tree", "--write-tree", "--name-only", "--no-messages", ours, theirs)
	tree, paths, _ := strings.Cut(strings.TrimSpace(out), "\n")
	if exitedWith(err, 1) && IsObjectID(tree) {
		return "", fmt.Errorf("%w in %s", ErrConflict, strings.ReplaceAll(paths, "\n", ", "))
	}
	return tree, err
}

// Pick returns the tree that replaying c on top of the commit onto gives.
func (r Repo) Pick(c Commit, onto string) (string, error) {
	// Before git 2.40 merge-tree cannot be told the merge base, so give onto's
	// files the same parent as c.
	sibling := c
	sibling.Tree = onto + "^{tree}"
	ours, err := r.WriteCommit(sibling)
	if err != nil {
		return "", err
	}
	return r.Merge(ours, c.SHA)
}
