package adr

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"adrbot/internal/text/prose"
)

// Links turns origins into Markdown that points at them.
type Links struct {
	// Repo is the repository's web address. Without it, files are linked by
	// relative path, and pull requests and commits are only named.
	Repo string
	// From is the folder of the file that the links will stand in.
	From string
}

// URL returns the address of an origin, or "" if it has none.
func (l Links) URL(o Origin) string {
	if o.Place == InFile {
		return l.File(o.Path, o.Commit)
	}
	switch {
	case l.Repo == "":
		return ""
	case o.Place == InCommit:
		return l.Repo + "/commit/" + o.Commit
	case o.Number == 0:
		return ""
	}
	// GitHub sends /issues/N on to the pull request when N is one.
	thread := fmt.Sprintf("%s/pull/%d", l.Repo, o.Number)
	if o.Place == InIssue || o.Place == InAnswer {
		thread = fmt.Sprintf("%s/issues/%d", l.Repo, o.Number)
	}
	fragment := map[Place]string{InComment: "#issuecomment-", InAnswer: "#issuecomment-", InReview: "#pullrequestreview-", InReviewComment: "#discussion_r"}[o.Place]
	if fragment == "" || o.Comment == 0 {
		return thread
	}
	return fmt.Sprintf("%s%s%d", thread, fragment, o.Comment)
}

// File returns the address of a file: on the web when both the repository and
// a commit or branch are known, and otherwise relative.
func (l Links) File(name, revision string) string {
	if l.Repo != "" && revision != "" {
		return l.Repo + "/blob/" + revision + "/" + escapePath(name)
	}
	if dir, base := path.Split(name); dir == l.From+"/" && fs.ValidPath(name) { // as for each row of an index
		return "./" + url.PathEscape(base)
	}
	relative, err := filepath.Rel(filepath.FromSlash(path.Clean(l.From)), filepath.FromSlash(name))
	if err != nil {
		return "/" + escapePath(name)
	}
	relative = filepath.ToSlash(relative)
	if !strings.HasPrefix(relative, "../") {
		relative = "./" + relative
	}
	return escapePath(relative)
}

func escapePath(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		parts[i] = url.PathEscape(part)
	}
	return strings.Join(parts, "/")
}

// Short links to a citation by its name alone.
func (l Links) Short(c Citation) string {
	o := c.Origin
	name, target := prose.Literal(o.Name()), l.URL(o)
	if o.Place == InCommit {
		name = "`" + o.Name() + "`"
	}
	if o.Place == InFile && l.Repo != "" && o.Commit != "" && c.Lines[0] > 0 {
		target += fmt.Sprintf("?plain=1#L%d", c.Lines[0])
		if c.Lines[1] > c.Lines[0] {
			target += fmt.Sprintf("-L%d", c.Lines[1])
		}
	}
	if target == "" {
		return name
	}
	return "[" + name + "](" + target + ")"
}

// Cite writes a citation in full, as records and the ledger hold it.
// [ReadAnchor] reads it back.
func (l Links) Cite(c Citation) string {
	o, text := c.Origin, l.Short(c)
	switch o.Place {
	case InFile:
		if c.Heading != "" {
			text += " under “" + prose.Literal(prose.Plain(c.Heading)) + "”"
		}
		if o.Commit != "" {
			text += " at `git:" + ShortHash(o.Commit) + "`"
		}
	case InPull:
		if o.Tier == TierB {
			return text + " diff"
		}
		if c.OnlyTitle {
			return text + " title"
		}
		text += " description"
	case InComment, InReviewComment:
		text += " comment by " + prose.Literal(o.Author)
	case InReview:
		text += " review by " + prose.Literal(o.Author)
	case InIssue:
		text += " issue"
	case InCommit, InAnswer:
	}
	return text
}

// Record links to a record by its label, relative to From.
func (l Links) Record(r Ref) string {
	return "[" + prose.Literal(r.Label) + "](" + l.File(r.Path, "") + ")"
}
