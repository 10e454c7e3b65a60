package plan

import (
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
	"adrbot/render/records"
)

// Templates are those on offer for one state of a log. They are not safe for
// concurrent use.
type Templates struct {
	*records.Templates
	picked map[string]*records.Template
}

// LoadTemplates reads a log's templates. Framework is the one that the repository asks for.
func LoadTemplates(tree files.Tree, log *logdir.Log, framework string) (*Templates, error) {
	prettier, err := log.UsesPrettier(tree)
	if err != nil {
		return nil, err
	}
	loaded, err := records.LoadTemplates(tree, records.Folder{
		Dir: log.Dir, Default: framework, TemplatePath: log.TemplatePath,
		Records: log.Records, Markup: log.Markup, LineEnd: log.LineEnd, SingleFile: log.SingleFile,
		Site: log.Site, Prettier: prettier,
	})
	if err != nil {
		return nil, err
	}
	return &Templates{Templates: loaded, picked: map[string]*records.Template{}}, nil
}

// Pick is [records.Templates.Pick], done once for each name. Picking can parse
// every template and compare it with the log's records, and each answer needs one.
func (t *Templates) Pick(name string) (*records.Template, error) {
	if template := t.picked[name]; template != nil {
		return template, nil
	}
	template, err := t.Templates.Pick(name)
	if err != nil {
		return nil, err
	}
	t.picked[name] = template
	return template, nil
}
