package logdir

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/lazy"
)

// resolver finds the record that a link or a number means.
type resolver struct {
	log      *Log
	tree     files.Tree
	texts    map[string]files.File
	byPath   func(string) []int
	byName   func(string) []int
	bySlug   func(string) []int
	byNumber func(int) []int
}

// placesBy returns a function that finds the places in the log of the records that
// have a key. Most logs need only one kind of key, so each is indexed when first asked for.
func placesBy[K comparable](l *Log, keyOf func(*adr.Record) (key K, has bool)) func(K) []int {
	var places map[K][]int
	return func(sought K) []int {
		if places == nil {
			places = make(map[K][]int, len(l.Records))
			for i := range l.Records {
				if key, has := keyOf(&l.Records[i]); has {
					places[key] = append(places[key], i)
				}
			}
		}
		return places[sought]
	}
}

// resolveEdges gives each edge the Ref of the record that it names, and puts
// it on that record too. An edge that names none stays as written.
func (l *Log) resolveEdges(tree files.Tree, texts map[string]files.File) {
	if !slices.ContainsFunc(l.Records, func(r adr.Record) bool { return len(r.Supersedes)+len(r.SupersededBy) > 0 }) {
		return
	}
	r := resolver{
		log: l, tree: tree, texts: texts,
		byPath:   placesBy(l, func(r *adr.Record) (string, bool) { return r.Path, !l.SingleFile }),
		byName:   placesBy(l, func(r *adr.Record) (string, bool) { return bareName(r.Path), !l.SingleFile }),
		bySlug:   placesBy(l, func(r *adr.Record) (string, bool) { return slugKey(r.Slug), true }),
		byNumber: placesBy(l, func(r *adr.Record) (int, bool) { return r.Number, r.Numbered }),
	}
	var edges [][2]int // old, new
	for i := range l.Records {
		rec := &l.Records[i]
		rec.SupersededBy = r.resolveAll(i, rec.SupersededBy, func(j int) { edges = append(edges, [2]int{i, j}) })
		rec.Supersedes = r.resolveAll(i, rec.Supersedes, func(j int) {
			if rec.Status != adr.Proposed && rec.Status != adr.Rejected {
				edges = append(edges, [2]int{j, i})
			}
		})
	}
	for _, edge := range edges {
		old, successor := &l.Records[edge[0]], &l.Records[edge[1]]
		old.SupersededBy, successor.Supersedes = withRef(old.SupersededBy, successor.Ref()), withRef(successor.Supersedes, old.Ref())
	}
}

func withRef(refs []adr.Ref, ref adr.Ref) []adr.Ref {
	if slices.Contains(refs, ref) {
		return refs
	}
	return append(refs, ref)
}

// bareName is what is left of a record's path when it moves, or when a site links to it.
func bareName(file string) string {
	if record.IsFrontPage(file) {
		file = path.Dir(file)
	}
	base := strings.ToLower(path.Base(file))
	if adr.MarkupOf(base) != "" || path.Ext(base) == ".html" {
		return strings.TrimSuffix(base, path.Ext(base))
	}
	return base
}

func (r resolver) resolveAll(from int, written []adr.Ref, found func(int)) []adr.Ref {
	var refs []adr.Ref
	for _, ref := range written {
		if r.namesProduct(ref) {
			continue
		}
		to := r.resolve(from, ref)
		if to < 0 && ref.Title != "" {
			continue // the words only looked like a slug
		}
		if why := r.whyBroken(ref, to); why != "" {
			r.log.Warnings = append(r.log.Warnings, Warning{r.log.Records[from].Path, r.lineOf(from, ref), BrokenLink, why})
		}
		switch to {
		case from:
		case -1:
			refs = withRef(refs, ref)
		default:
			refs = withRef(refs, r.log.Records[to].Ref())
			found(to)
		}
	}
	return refs
}

var productName = lazy.Regexp(`^[A-Z]{1,3}[1-9]\d?$`)

// namesProduct tells "S3" from the third record, unless the log labels its records so.
func (r resolver) namesProduct(ref adr.Ref) bool {
	if ref.Path != "" || !productName().MatchString(ref.Label) || series(ref.Label) == "" {
		return false
	}
	return !slices.ContainsFunc(r.log.Records, func(rec adr.Record) bool { return series(rec.Label) == series(ref.Label) })
}

func slugKey(slug string) string { return strings.ReplaceAll(strings.ToLower(slug), "_", "-") }

// resolve returns the place in the log of the record that a ref means, or -1.
func (r resolver) resolve(from int, ref adr.Ref) int {
	if named := r.byPath(ref.Path); len(named) > 0 {
		return named[0]
	}
	if named := r.byName(bareName(ref.Path)); ref.Path != "" && len(named) == 1 {
		return named[0]
	}
	if _, exists := files.Lookup(r.tree, ref.Path); exists && ref.Path != r.log.Dir {
		return -1
	}
	// Sites leave a record's number out of its route.
	slug := ref.Title
	if ref.Path != "" {
		slug = bareName(ref.Path)
	}
	if named := r.bySlug(slugKey(slug)); slug != "" && len(named) == 1 {
		return named[0]
	}
	isOtherRepository := strings.Contains(ref.Path, "://") && (adr.MarkupOf(ref.Path) != "" || record.ReadName(slug+".md").Slug != "")
	if ref.Label == "" || isOtherRepository {
		return -1
	}
	return r.resolveNumber(from, ref)
}

// resolveNumber picks among the records that have a ref's number.
func (r resolver) resolveNumber(from int, ref adr.Ref) int {
	number := ref.Number
	if r.log.naming.form == yearThenNumber && ref.Path == "" {
		number = r.log.naming.read(ref.Label + ".md").Number
	}
	sharing := slices.DeleteFunc(slices.Clone(r.byNumber(number)), func(i int) bool { return i == from })
	for _, narrow := range []func(adr.Record) bool{
		func(rec adr.Record) bool { return slices.Equal(numbersIn(rec.Label), numbersIn(ref.Label)) },
		func(rec adr.Record) bool { return series(rec.Label) == series(ref.Label) },
		func(rec adr.Record) bool { return path.Dir(rec.Path) == path.Dir(r.log.Records[from].Path) },
	} {
		if fewer := slices.DeleteFunc(slices.Clone(sharing), func(i int) bool { return !narrow(r.log.Records[i]) }); len(fewer) > 0 {
			sharing = fewer
		}
	}
	if len(sharing) != 1 {
		return -1
	}
	return sharing[0]
}

// numbersIn lists the numbers of a label, without their padding.
func numbersIn(label string) []string {
	numbers := strings.FieldsFunc(label, func(r rune) bool { return !unicode.IsDigit(r) })
	for i := range numbers {
		numbers[i] = strings.TrimLeft(numbers[i], "0")
	}
	return numbers
}

func (r resolver) whyBroken(ref adr.Ref, to int) string {
	_, exists := files.Lookup(r.tree, ref.Path)
	switch {
	case exists || strings.Contains(ref.Path, "://"):
		return ""
	case adr.MarkupOf(ref.Path) != "" && to >= 0:
		return fmt.Sprintf("the supersession link leads to %s, which does not exist; the record is at %s", ref.Path, r.log.Records[to].Path)
	case to >= 0:
		return ""
	case ref.Path != "":
		return fmt.Sprintf("the supersession link leads to %s, which does not exist", ref.Path)
	case len(r.byNumber(ref.Number)) > 1:
		return fmt.Sprintf("the supersession names %s, and several records have that number", ref.Label)
	}
	return fmt.Sprintf("the supersession names %s, and no record has that number", ref.Label)
}

func (r resolver) lineOf(from int, ref adr.Ref) int {
	first, number := r.log.Line(from), 0
	sought := cmp.Or(ref.Label, path.Base(ref.Path))
	for line := range strings.Lines(r.texts[r.log.Records[from].Path].Text) {
		number++
		if number > first && strings.Contains(line, sought) && !strings.Contains(line, string(cmp.Or(r.log.Records[from].Date, "\x00"))) {
			return number
		}
	}
	return first
}
