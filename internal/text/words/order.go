package words

import "strings"

// moreOrders are verbs that open a title as an order. Inside a sentence many of
// them are as often nouns, so [Verb] does not know them.
var moreOrders = NewSet(`abstract activate adapt advertise aggregate alias allocate amend annotate append assert assign assume attach audit augment authenticate
	automate await backport bind bootstrap break broaden calculate cancel cap catch clamp clear clone coalesce collect compare compress condense connect
	consider constrain construct consume continue control coordinate count cover cull debounce decode decompose decrease decrypt deny demote
	describe destroy detach determine differentiate discard disconnect discontinue discourage discover dispatch display dissolve distinguish distribute
	download dump duplicate elide emulate encapsulate encourage encrypt enhance establish evaluate evict exit explain export factor fallback feed filter find
	finish flip fold force forward freeze gate gather graduate group grant harden hide hoist honor honour hook indent infer inherit insert inspect
	instrument intercept invalidate invert iterate join launch lay leverage licence license lift link lint listen look loosen lower mark mask mount narrow negotiate nest
	notify nuke obtain offer offload omit operate order override overwrite pack paginate partition permit phase poll polish populate precompute prefetch prefix preload
	prepare prepend print produce prompt propagate protect prune purge quote recover redact redirect redo refine refresh register rejigger relax relocate
	repair rephrase replicate represent request reset resize respect restart resume revise revoke rip roll rotate scale scan schedule scope scrap seal secure shard shift shorten
	shrink shut sign silence slim spawn specify spin squelch stream streamline strengthen strip submit subscribe substitute sunset supersede supply suppress surface
	suspend teach tell terminate throttle tie tighten tolerate transfer transform translate trim truncate trust tune undo upload warn watch weaken widen wire withdraw yank yield`)

// nounsFirst holds the orders that open a name just as often, as in "stream processing".
// They count only before a word such as "the".
var nounsFirst = NewSet(`abstract alias audit bootstrap break cap clear clone control count dispatch display download dump exit export factor fallback feed filter
	forward gate group grant hook indent instrument join launch licence license link lint look lower mask mount narrow order pack partition phase poll prefix print prompt quote
	redirect refresh request reset restart scale scan schedule scope secure shard shift sign slim stream supply surface transfer transform trust upload watch wire`)

// OpensObject holds the words that, after a verb, start its object.
var OpensObject = NewSet("a an the all every each our its their everything it them")

var particles = NewSet("out up down back away off only")

// FollowsVerb reports whether a word shows the one before it to be a verb.
func FollowsVerb(word string) bool { return OpensObject[word] || particles[word] }

// notVerbs end or start as a derived verb does.
var notVerbs = NewSet(`netlify amplify spotify shopify fastify browserify mintlify vuetify docsify sequelize enterprise
	exercise otherwise bitwise pairwise piecewise pointwise elementwise premise promise precise concise`)

// Order returns the plain form of the verb that opens a title, in whatever form it
// stands there, or "" if the title opens with another word.
func Order(title string) string {
	first, rest, _ := strings.Cut(title, " ")
	first = Lower(first)
	if verb := Verb(first); verb != "" {
		return verb
	}
	verb := plainForm(first, moreOrders)
	if verb == "" && isDerivedVerb(first) {
		verb = first
	}
	hasObject := FollowsVerb(First(rest)) || verb == first && (hasPluralObject(rest) || namesTool(rest))
	_, afterNoun, _ := strings.Cut(rest, " ")
	isPhrasal := verb == first && strings.HasPrefix(afterNoun, "out into ") // as in "Break X out into Y"
	if nounsFirst[verb] && !hasObject && !isPhrasal {
		return ""
	}
	return verb
}

// hasPluralObject reports whether some words go on as "uploads to the store" does.
func hasPluralObject(rest string) bool {
	list := Split(rest)
	for i := 1; i < min(len(list), 4); i++ {
		if Function[list[i]] {
			return strings.HasSuffix(list[i-1], "s") && directions[list[i]]
		}
	}
	return false
}

// namesTool reports whether some words are only "with" and a name, as after "Lint".
func namesTool(rest string) bool {
	list := Split(rest)
	return len(list) == 2 && (list[0] == "with" || list[0] == "using")
}

var directions = NewSet("to into by from instead")

// isDerivedVerb knows a verb by its shape, as in "modernize", "unpin" and "re-export".
func isDerivedVerb(word string) bool {
	const shortest = 7
	if notVerbs[word] {
		return false
	}
	for _, prefix := range []string{"re-", "re", "un-", "un", "de-", "de", "pre-", "auto-"} {
		if root, ok := strings.CutPrefix(word, prefix); ok && (verbs[root] || moreOrders[root]) {
			return true
		}
	}
	hasEnding := strings.HasSuffix(word, "ize") || strings.HasSuffix(word, "ise") || strings.HasSuffix(word, "ify")
	isPlain := !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
	return hasEnding && isPlain && len(word) >= shortest && !strings.HasSuffix(word, "size")
}
