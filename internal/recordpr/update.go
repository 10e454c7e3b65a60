package recordpr

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"adrbot/internal/files"
	"adrbot/internal/forge"
	"adrbot/internal/logdir"
	"adrbot/internal/plan"
	"adrbot/internal/vcs"
)

// update is the next state of a branch, and how to get there.
type update struct {
	*plan.Plan
	// base is the commit that the plan's files lie over, with its tree.
	base     string
	baseTree files.Tree
	tipTree  files.Tree
	// theirs is what the branch had changed before this update.
	theirs []vcs.Delta
	// behind says that the branch is being brought up to date with the default one.
	behind  bool
	parents []string
	move    forge.BranchMove
}

// prepare plans the branch's next state. It returns nil if there is none.
func (l *Lane) prepare(ctx context.Context, site *Site, batch *plan.Batch, taken []int) (*update, error) {
	log, err := site.Project.Log(batch.Log)
	if err != nil {
		return nil, err
	}
	settings := plan.Settings{Repo: site.Project.Repo, Framework: site.Project.Config.Framework, Taken: taken, NoIndex: l.Host != 0}
	if settings.Floor, err = site.Project.Floor(log); err != nil {
		return nil, err
	}
	u := &update{base: site.Main, baseTree: site.Project.Tree, parents: []string{l.tip}, move: forge.FastForward}
	switch {
	case l.Host != 0:
		u.base = l.tip
		u.baseTree, err = site.Clone.Tree(ctx, l.tip)
	case l.tip == "":
		u.parents, u.move = []string{site.Main}, forge.CreateBranch
	case l.Pull == 0 && (l.tip == l.Spent || l.tip == l.last.HeadCommit):
		// Its commits stay with the pull request that was closed.
		u.parents, u.move = []string{site.Main}, forge.ResetBranch
	default:
		return l.extend(ctx, site, u, batch, log, settings)
	}
	if err != nil {
		return nil, err
	}
	u.tipTree = u.baseTree
	u.Plan, err = plan.Build(batch, plan.Target{Tip: u.tipTree}, settings)
	return u, err
}

// extend plans a commit on top of a branch that may hold other people's work,
// merging the default branch in if the log has changed there.
func (l *Lane) extend(ctx context.Context, site *Site, u *update, batch *plan.Batch, log *logdir.Log, settings plan.Settings) (*update, error) {
	fork, leftover, err := l.fork(ctx, site)
	if err != nil {
		return nil, err
	}
	since, err := site.Clone.Diff(ctx, fork, site.Main)
	if err != nil {
		return nil, err
	}
	if u.theirs, err = site.Clone.Diff(ctx, fork, l.tip); err != nil {
		return nil, err
	}
	target := plan.Target{Changed: vcs.Paths(u.theirs), MergeText: func(fork, ours, theirs string) (string, bool, error) {
		return site.Clone.MergeText(ctx, fork, ours, theirs)
	}}
	if target.Tip, err = site.Clone.Tree(ctx, l.tip); err != nil {
		return nil, err
	}
	if target.Fork = site.Project.Tree; fork != site.Main {
		if target.Fork, err = site.Clone.Tree(ctx, fork); err != nil {
			return nil, err
		}
	}
	u.tipTree = target.Tip
	behind := leftover
	if !behind {
		if behind, err = l.isBehind(ctx, site, log, target, since, u.theirs); err != nil {
			return nil, err
		}
	}
	var conflict *plan.ConflictError
	if behind {
		moved := target
		moved.Base, moved.BaseChanged = site.Project.Tree, vcs.Paths(since)
		if u.Plan, err = plan.Build(batch, moved, settings); !errors.As(err, &conflict) {
			if u.behind = true; fork != site.Main { // else a person has merged it in already
				u.parents = append(u.parents, site.Main)
			}
			return u, err
		}
	}
	if l.approved {
		return nil, nil
	}
	u.base, u.baseTree = fork, target.Fork
	if u.Plan, err = plan.Build(batch, target, settings); err == nil && conflict != nil {
		u.Warnings = append(u.Warnings, "I could not bring this up to date: "+conflict.Error()+". Please resolve that, and check the numbers.")
	}
	return u, err
}

// fork finds where the branch's own work starts. Commits pushed after its last
// pull request ended are leftovers, which start at that one's head.
func (l *Lane) fork(ctx context.Context, site *Site) (commit string, leftover bool, err error) {
	if commit, err = site.Clone.MergeBase(ctx, site.Main, l.tip); err != nil {
		return "", false, err
	}
	if commit == "" {
		return "", false, &forge.Refused{Doing: "to use the branch " + l.Branch, Message: "it shares no history with the default branch; delete it", Status: 422}
	}
	if l.Pull == 0 && len(l.Heads) == 0 {
		if leftover, err = contains(ctx, site.Clone, l.tip, l.last.HeadCommit); leftover {
			commit = l.last.HeadCommit
		}
	}
	return commit, leftover, err
}

// files lists all that the branch is to change, as GitHub takes it. What is
// already on the branch goes by its blob, so binary files and modes survive.
func (u *update) files() ([]forge.NewFile, error) {
	changes, err := u.Files.Changes(u.baseTree)
	if err != nil {
		return nil, err
	}
	paths := make([]string, len(changes))
	for i, c := range changes {
		paths[i] = c.Path
	}
	onTip, err := u.tipTree.Read(paths...)
	if err != nil {
		return nil, err
	}
	theirs := map[string]vcs.Delta{}
	for _, d := range u.theirs {
		theirs[d.Path] = d
	}
	var list []forge.NewFile
	for _, c := range changes {
		d := theirs[c.Path]
		file := forge.NewFile{Path: c.Path, Text: c.Text, Remove: c.Remove}
		if !c.Remove && d.Regular() {
			if file.Mode = d.Mode; d.New != "" && onTip[c.Path].Text == c.Text {
				file.Text, file.Blob = "", d.New
			}
		}
		list = append(list, file)
	}
	for _, path := range u.Carried {
		if d, changed := theirs[path]; changed {
			list = append(list, forge.NewFile{Path: path, Mode: d.Mode, Blob: d.New, Remove: d.New == ""})
		}
	}
	slices.SortFunc(list, func(a, b forge.NewFile) int { return cmp.Compare(a.Path, b.Path) })
	return list, nil
}
