package content

import (
	"slices"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// maxRelated is the most records that can share a name before it is the
// project's everyday vocabulary, and tells a reader nothing.
const maxRelated = 5

var (
	token = lazy.Regexp("`[^`]+`|[\\pL\\d@][\\pL\\d_./+#-]*")
	// coined matches what no ordinary word looks like: an inner capital, a
	// digit or a sign among letters, or no vowel.
	coined = lazy.Regexp(`^\pL.*\p{Lu}|\pL[\d_./+#]|^[b-df-hj-np-tv-xz]{3,}$`)
	// everyday are names too common for two records that share one to be related.
	everyday = strings.Fields(`adr adrs ai and/or api apis app ci ci/cd cli cpu css db e.g e2e git github html http https i.e i/o id ids
		json mvp os pr prs readme rest sdk sql ui url urls ux v1 v2 v3 yaml`)
)

// related lists the records whose titles name the same specific thing.
func (c *Content) related() string {
	candidate := c.draft.Candidate
	others := slices.DeleteFunc(slices.Clone(c.at.Records), func(r adr.Record) bool {
		itself := r.Path == c.at.Ref.Path && r.Number == c.at.Ref.Number
		replaced := slices.ContainsFunc(c.draft.Supersedes(), func(old adr.Ref) bool { return r.Path == old.Path && r.Number == old.Number })
		return itself || replaced || r.Unreadable != ""
	})
	ours := names(candidate.Title)
	for _, option := range append([]string{candidate.Claim.Chosen}, candidate.Claim.Rejected...) {
		if len(strings.Fields(option)) == 1 {
			option = "use " + option // alone, its capital does not open a sentence
		}
		ours = append(ours, names(option)...)
	}
	sharing := map[string][]int{}
	for i, r := range others {
		for _, name := range ours {
			if mentions(r.Title, name) && !slices.Contains(sharing[name], i) {
				sharing[name] = append(sharing[name], i)
			}
		}
	}
	var found []int
	for _, records := range sharing {
		if len(records) <= maxRelated {
			found = append(found, records...)
		}
	}
	slices.Sort(found)
	var items []string
	for _, i := range slices.Compact(found) {
		items = append(items, bullet(c.relatedLink(others[i]), ""))
	}
	return strings.Join(items, "\n")
}

func (c *Content) relatedLink(r adr.Record) string {
	ref := r.Ref()
	if ref.Label != "" && strings.Trim(ref.Label, "0123456789") == "" && r.Numbered {
		ref.Label = "ADR-" + ref.Label
	}
	ref.Label = strings.TrimSpace(ref.Label + " " + prose.Plain(r.Title))
	return c.link(ref)
}

// names finds the words of a phrase that can only be names. Those that are
// known by their capital alone keep it; the rest are in lower case.
func names(phrase string) []string {
	tokens := token().FindAllString(phrase, -1)
	titled := titleCase(tokens)
	var found []string
	for i, word := range tokens {
		bare := strings.Trim(word, "`.")
		switch lower := strings.ToLower(bare); {
		case len(bare) < 2 || slices.Contains(everyday, lower):
		case strings.HasPrefix(word, "`") || !strings.Contains(bare, "-") && coined().MatchString(bare):
			found = append(found, lower)
		case i > 0 && !titled && capitalised(bare):
			found = append(found, bare)
		}
	}
	return found
}

// titleCase reports whether a phrase gives capitals to ordinary words too.
func titleCase(tokens []string) bool {
	long := slices.DeleteFunc(slices.Clone(tokens), func(word string) bool { return len(word) <= 4 })
	return len(tokens) > 2 && len(long) > 1 && !slices.ContainsFunc(long, func(word string) bool { return !capitalised(word) })
}

func capitalised(word string) bool { return strings.IndexFunc(word, unicode.IsUpper) == 0 }

// mentions reports whether a title holds a name. One that is known only by its
// capital must be known by it there too.
func mentions(title, name string) bool {
	if capitalised(name) {
		return strings.Contains(title, name) && slices.Contains(names(title), name)
	}
	title = strings.ToLower(title)
	return strings.Contains(title, name) &&
		slices.ContainsFunc(token().FindAllString(title, -1), func(word string) bool { return strings.Trim(word, "`.") == name })
}
