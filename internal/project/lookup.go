package project

import "adrbot/internal/decisionlog/lookup"

// Catalog returns the records of every log, to look things up in.
func (p *Project) Catalog() (*lookup.Catalog, error) {
	logs, err := p.Logs()
	if err != nil {
		return nil, err
	}
	return lookup.New(p.Tree, logs)
}

// Find searches the records.
func (p *Project) Find(question string) (lookup.Search, error) {
	catalog, err := p.Catalog()
	if err != nil {
		return lookup.Search{}, err
	}
	return catalog.Find(question), nil
}
