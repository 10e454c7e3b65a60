package logdir

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/words"
)

// How much is read to tell whether a folder is a log, when its name does not say.
const (
	samplesPerFolder = 3
	sampledFolders   = 16
)

// folder is what the list of paths shows of one folder. A folder named like a
// log also counts the files in those below it.
type folder struct {
	dir          string
	named        bool
	labelled     []string // documents with a number or a date
	plain        []string // the other documents, less its README, template and ledger
	saysADR      int      // labelled documents that have "ADR" in their prefix
	supportFiles int      // its README, template and ledger
	ledger       bool
	code         bool // it holds files that no log would
}

type folderSurvey struct {
	folders      []*folder
	singles      []string // files named like a log
	ledgers      map[string]bool
	declarations []string
}

// survey goes once through the paths, and reads nothing.
func survey(tree files.Tree) *folderSurvey {
	s := &folderSurvey{ledgers: map[string]bool{}}
	homes := map[string]*folder{}
	for _, e := range tree.List() {
		slash := strings.LastIndexByte(e.Path, '/')
		base := e.Path[slash+1:]
		if e.Special || !declares(e.Path, base) && adr.MarkupOf(base) == "" {
			continue
		}
		home := s.homeOf(homes, path.Dir(e.Path))
		switch {
		case home == nil:
		case declares(e.Path, base):
			s.declarations = append(s.declarations, e.Path)
		default:
			s.count(home, e.Path)
		}
	}
	for _, f := range s.folders {
		if f.named && len(f.labelled) == 0 {
			f.code = slices.ContainsFunc(files.Under(tree, f.dir), isCode)
		}
	}
	return s
}

var notCode = words.NewSet(".png .jpg .jpeg .gif .svg .pdf .puml .drawio .mmd .txt .gitkeep .keep .pages .json .yml .yaml")

func isCode(e files.Entry) bool {
	return adr.MarkupOf(e.Path) == "" && !notCode[strings.ToLower(path.Ext(e.Path))]
}

// homeOf returns the folder that a folder's files count for, or nil.
func (s *folderSurvey) homeOf(homes map[string]*folder, dir string) *folder {
	home, known := homes[dir]
	if known {
		return home
	}
	base := path.Base(dir)
	var parent *folder
	if dir != "." {
		parent = s.homeOf(homes, path.Dir(dir))
	}
	switch {
	case dir != "." && parent == nil, foreignFolders[strings.ToLower(base)]:
	case parent != nil && (parent.named && !namesLog(base) || record.ReadName(dir+"/README.md").Label() != ""):
		home = parent
	default:
		home = &folder{dir: dir, named: namesLog(base)}
		s.folders = append(s.folders, home)
	}
	homes[dir] = home
	return home
}

func (s *folderSurvey) count(f *folder, file string) {
	name := record.ReadName(file)
	switch {
	case namesLedger(file):
		s.ledgers[strings.ToLower(file)] = true
		if strings.EqualFold(path.Base(file), ledgerName) {
			f.ledger = true
			f.supportFiles++
		}
	case name.Label() != "" && name.Number == 0 && namesTemplate(file):
		f.supportFiles++
	case name.Label() != "":
		f.labelled = append(f.labelled, file)
		if saysADR(name.Prefix) {
			f.saysADR++
		}
	case f.named && (record.IsFrontPage(file) || namesTemplate(file)):
		f.supportFiles++
	case namesLog(name.Slug):
		s.singles = append(s.singles, file)
	case !record.IsFrontPage(file):
		f.plain = append(f.plain, file)
	}
}

// byName reports whether names alone show that a folder is a log.
func (f *folder) byName() bool {
	switch {
	case f.ledger || f.named && len(f.labelled) > 0:
		return true
	case f.named:
		return len(f.plain) == 0 && f.supportFiles > 0 && !f.code
	case asideFolders[strings.ToLower(path.Base(f.dir))]:
		return false
	}
	return f.saysADR > 0 && (f.saysADR > 1 || len(f.plain) <= 1)
}

// doubtful returns the folders that only their content can show to be logs.
// Those that are not named like one matter only when no other log was found.
func (s *folderSurvey) doubtful() []*folder {
	anyByName := slices.ContainsFunc(s.folders, func(f *folder) bool { return f.byName() && len(f.labelled) > 0 })
	var found []*folder
	for _, f := range s.folders {
		isSeries := func(part string) bool { return seriesFolders[strings.ToLower(part)] }
		looksNumbered := len(f.labelled) > 0 && (f.saysADR > 0 || 2*len(f.labelled) >= len(f.plain))
		switch {
		case f.byName():
		case f.named && len(f.plain) > 0,
			!anyByName && looksNumbered && !slices.ContainsFunc(strings.Split(f.dir, "/"), isSeries):
			found = append(found, f)
		}
	}
	aboutArchitecture := func(f *folder) bool { return strings.Contains(strings.ToLower(f.dir), "archite") }
	slices.SortStableFunc(found, func(a, b *folder) int {
		return cmp.Or(prefer(a.named, b.named), prefer(aboutArchitecture(a), aboutArchitecture(b)), cmp.Compare(strings.Count(a.dir, "/"), strings.Count(b.dir, "/")))
	})
	return found[:min(len(found), sampledFolders)]
}

// samples are the first, a middle and the last of a folder's documents.
func (f *folder) samples() []string {
	from := f.labelled
	if len(from) == 0 {
		from = f.plain
	}
	if len(from) <= samplesPerFolder {
		return from
	}
	return []string{from[0], from[len(from)/2], from[len(from)-1]}
}

func (s *folderSurvey) singleFiles() []string {
	singles := slices.DeleteFunc(slices.Clone(s.singles), func(file string) bool {
		return slices.ContainsFunc(s.folders, func(f *folder) bool { return f.named && len(f.labelled) > 0 && within(file, f.dir) })
	})
	slices.SortStableFunc(singles, func(a, b string) int { return cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")) })
	return singles[:min(len(singles), sampledFolders)]
}

func (s *folderSurvey) toSample() []string {
	paths := s.singleFiles()
	for _, f := range s.doubtful() {
		paths = append(paths, f.samples()...)
	}
	return paths
}

// places returns the logs that the names and the samples show.
func (s *folderSurvey) places(texts map[string]files.File) []place {
	var places []place
	for _, file := range s.singleFiles() {
		entries, err := record.Entries(file, texts[file].Text)
		hasLedger := s.ledgers[strings.ToLower(ledgerBeside(file))]
		// One that cannot be read is still the log, and must say so.
		if len(entries) > 0 || hasLedger || err != nil {
			places = append(places, place{dir: file, single: true, records: len(entries), ledger: hasLedger})
		}
	}
	logs := slices.DeleteFunc(slices.Clone(s.folders), func(f *folder) bool { return !f.byName() })
	for _, f := range s.doubtful() {
		records := 0
		for _, file := range f.samples() {
			if record.Resembles(file, texts[file].Text) {
				records++
			}
		}
		if 2*records > len(f.samples()) || f.named && records > 0 {
			logs = append(logs, f)
		}
	}
	return append(places, mergeCategoryFolders(logs)...)
}

// mergeCategoryFolders makes one log of the category folders that have one home, when none
// of them is a log by its name.
func mergeCategoryFolders(logs []*folder) []place {
	categories := map[string]int{}
	for _, f := range logs {
		if !f.named {
			categories[f.documentsFolder()]++
		}
	}
	// A folder that holds records comes before the empty one that wraps it.
	slices.SortStableFunc(logs, func(a, b *folder) int { return prefer(len(a.labelled) > 0, len(b.labelled) > 0) })
	var places []place
	at := map[string]int{}
	for _, f := range logs {
		p := place{dir: f.dir, shared: !f.named && (f.dir == f.documentsFolder() || len(f.plain) > 1)}
		if !f.named && categories[f.documentsFolder()] > 1 {
			p = place{dir: f.documentsFolder(), shared: true}
		}
		if _, seen := at[p.dir]; !seen {
			at[p.dir], places = len(places), append(places, p)
		}
		gathered := &places[at[p.dir]]
		gathered.folders = append(gathered.folders, f.dir)
		gathered.records += cmp.Or(len(f.labelled), len(f.plain))
		gathered.ledger = gathered.ledger || f.ledger
	}
	return places
}

// documentsFolder is the nearest folder that is for documents, or else the root.
func (f *folder) documentsFolder() string {
	dir := f.dir
	for dir != "." && !docsFolders[strings.ToLower(path.Base(dir))] && !strings.EqualFold(path.Base(dir), "architecture") {
		dir = path.Dir(dir)
	}
	return dir
}

func ledgerBeside(file string) string { return strings.TrimSuffix(file, path.Ext(file)) + ledgerSuffix }
