package githubtest

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"adrbot/internal/testkit/githubtest/internal/bare"
)

// maxInline is the size above which a patch or a file's content is left out.
const maxInline = 1 << 20

func (r *Repo) gitObjectJSON(kind, sha string) object {
	return object{"sha": sha, "url": r.apiURL("/git/%s/%s", kind, sha)}
}

func (r *Repo) refJSON(branch string) object {
	ref := headsPrefix + branch
	return object{
		"ref": ref, "node_id": "Ref_" + branch, "url": r.apiURL("/git/%s", escapePath(ref)),
		"object": r.gitObjectJSON("commits", r.branches[branch]).with(object{"type": "commit"}),
	}
}

func (r *Repo) commitLinkJSON(sha string) object {
	return r.gitObjectJSON("commits", sha).with(object{"html_url": r.webURL("/commit/%s", sha)})
}

func (r *Repo) gitCommitJSON(c bare.Commit) object {
	who := func(s bare.Signature) object { return object{"name": s.Name, "email": s.Email, "date": stamp(s.Date)} }
	verification := object{"verified": false, "reason": "unsigned"}.withAll(nil, "signature payload verified_at")
	if r.verified[c.SHA] {
		verification.with(object{"verified": true, "reason": "valid", "verified_at": stamp(c.Committer.Date)})
	}
	return r.commitLinkJSON(c.SHA).with(object{
		"node_id": "Commit_" + c.SHA, "message": c.Message, "author": who(c.Author), "committer": who(c.Committer),
		"tree": r.gitObjectJSON("trees", c.Tree), "parents": each(c.Parents, r.commitLinkJSON), "verification": verification,
	})
}

func (r *Repo) commitJSON(c bare.Commit) object {
	account := func(s bare.Signature) object {
		if login, known := loginOf(s); known {
			return r.server.userJSON(login)
		}
		return nil
	}
	return r.commitLinkJSON(c.SHA).with(object{
		"node_id": "Commit_" + c.SHA, "comments_url": r.apiURL("/commits/%s/comments", c.SHA),
		"commit": r.gitCommitJSON(c).with(object{"comment_count": 0}), "parents": each(c.Parents, r.commitLinkJSON),
		"author": account(c.Author), "committer": account(c.Committer),
	})
}

var fileStatuses = map[byte]string{'A': "added", 'D': "removed", 'M': "modified", 'R': "renamed", 'T': "changed"}

func (r *Repo) fileJSON(head string, f bare.FileDiff) object {
	file := escapePath(f.Path)
	o := object{
		"filename": f.Path, "sha": f.SHA, "status": fileStatuses[f.Status],
		"additions": f.Additions, "deletions": f.Deletions, "changes": f.Additions + f.Deletions,
		"blob_url": r.webURL("/blob/%s/%s", head, file), "raw_url": r.webURL("/raw/%s/%s", head, file),
		"contents_url": r.apiURL("/contents/%s?ref=%s", file, head),
	}
	if f.Hunks != "" && len(f.Hunks) <= maxInline {
		o["patch"] = f.Hunks
	}
	if f.OldPath != "" {
		o["previous_filename"] = f.OldPath
	}
	return o
}

func (r *Repo) contentJSON(ref string, e bare.Entry, content string) object {
	self, blob := r.apiURL("/contents/%s", escapePath(e.Path)), r.apiURL("/git/blobs/%s", e.SHA)
	web := r.webURL("/blob/%s", escapePath(ref+"/"+e.Path))
	o := object{
		"name": path.Base(e.Path), "path": e.Path, "sha": e.SHA, "size": len(content),
		"url": self, "git_url": blob, "html_url": web, "download_url": nil,
		"_links": object{"self": self, "git": blob, "html": web},
	}
	switch {
	case e.Mode == bare.ModeSymlink:
		return o.with(object{"type": "symlink", "target": content})
	case len(content) > maxInline:
		return o.with(object{"type": "file", "encoding": "none", "content": ""})
	}
	var lines strings.Builder
	for chunk := range slices.Chunk([]byte(content), 45) { // GitHub wraps Base64 at 60 columns
		lines.WriteString(base64.StdEncoding.EncodeToString(chunk) + "\n")
	}
	return o.with(object{"type": "file", "encoding": "base64", "content": lines.String()})
}
