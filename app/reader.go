package app

import (
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
)

// newReader returns a repository's reader. It has the model, if there is one and
// the repository's settings do not turn it off.
func newReader(p *project.Project, history vcs.History, head string, model gather.Model) (gather.Reader, error) {
	m, err := p.Miner()
	r := gather.Reader{Miner: m, Tree: p.Tree, History: history, Head: head}
	if err != nil || model == nil || p.Config.NoModel {
		return r, err
	}
	r.Model = model
	r.Consultant, err = p.Consultant()
	return r, err
}
