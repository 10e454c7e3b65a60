package words

import "strings"

// verbs are the plain forms of the verbs in which engineers state what they did.
var verbs = NewSet(`abandon accept add address adjust adopt align allow apply archive avoid ban batch begin block bring build bump bundle
	cache call capture carry centralise centralize change check choose clarify clean close collapse combine commit compile complete compute configure confirm
	consolidate convert copy correct create cut decide declare decouple default defer define delegate delete depend deploy deprecate
	deprioritise deprioritize derive detect disable disallow ditch do document downgrade drop eliminate embed emit enable encode enforce ensure exclude execute expand expose
	extend extract fail fall favor favour fetch file fix focus fold follow forbid fork format generate get give go guard handle hardcode hold host
	ignore implement import improve include increase inject inline install integrate introduce invoke isolate keep kill leave let limit live load lock log
	maintain make manage mark match measure merge migrate mirror mock model move name normalise normalize omit open opt parse pass perform persist pick pin place port
	postpone prefer preserve prevent process provide publish pull push put raise read rebase record reduce refactor refuse regenerate reimplement reject release
	rely remove rename render replace report require reserve resolve restore restrict retain retire retry return reuse revert review rewrite route run
	save select send separate serve set settle share ship show simplify skip sort speed split squash stabilise stabilize standardise standardize start stay stick stop store
	support swap switch sync take target test throw tidy track transition treat trigger try turn tweak unfork unify update upgrade use validate vendor verify wait work wrap write
	divide redesign rework rearrange reorganise reorganize restructure overhaul revamp relicense unvendor recommend prohibit promote deduplicate flatten untangle rule`)

var irregular = map[string]string{
	"chose": "choose", "chosen": "choose", "kept": "keep", "went": "go", "goes": "go", "built": "build", "made": "make", "left": "leave",
	"ran": "run", "wrote": "write", "written": "write", "rewrote": "rewrite", "rewritten": "rewrite", "took": "take", "sent": "send",
	"stuck": "stick", "held": "hold", "gave": "give", "got": "get", "began": "begin", "did": "do", "does": "do", "threw": "throw",
}

var endings = []struct{ suffix, plain string }{
	{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", "e"}, {"ed", ""}, {"ied", "y"}, {"ing", "e"}, {"ing", ""},
}

// Verb returns the plain form of a lower-case verb, or "" for any other word.
func Verb(word string) string {
	if plain, ok := irregular[word]; ok {
		return plain
	}
	return plainForm(word, verbs)
}

// plainForm returns the one of some regular verbs that a word is a form of, or "".
func plainForm(word string, known Set) string {
	if known[word] {
		return word
	}
	for _, e := range endings {
		root, ok := strings.CutSuffix(word, e.suffix)
		if !ok {
			continue
		}
		if known[root+e.plain] {
			return root + e.plain
		}
		if n := len(root); n > 2 && root[n-1] == root[n-2] && known[root[:n-1]] {
			return root[:n-1]
		}
	}
	return ""
}

// Past reports whether a lower-case word is a verb's past tense.
func Past(word string) bool {
	plain := Verb(word)
	return plain != "" && plain != word && !strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ing")
}

// Auxiliary holds the verbs that show a run of words to be a clause.
var Auxiliary = NewSet(`is are was were has have had does do did will would can could should must may might cannot
	isn't aren't wasn't weren't hasn't haven't doesn't don't didn't won't wouldn't can't couldn't shouldn't
	it's that's there's we're they're we've i've i'm we'd we'll needs requires lacks means seems`)

// Design holds the words for how a system is built, as against what it does. A
// choice made in these terms outlives the change that carries it.
var Design = NewSet(`architecture protocol format schema storage database db backend frontend framework runtime engine driver library dependency
	toolchain compiler bundler linter formatter transport serialization serialisation serializer encoding hashing algorithm encryption encrypted plaintext
	authentication auth authorization oauth session token cookie queue polling webhook websocket streaming stream event eventbus pubsub rpc
	sync synchronous async asynchronous concurrency thread threading lock mutex goroutine actor immutable persistent stateless stateful
	client-side server-side server rendering monorepo monolith microservice workspace plugin packaging distribution vendored vendor fork upstream
	submodule in-memory in-process sidecar daemon cache caching structured typed strict declarative generated codegen hand-rolled handwritten hand-written
	built-in builtin native stdlib homegrown in-house self-hosted hosted managed container tenant multi-tenant single-tenant sharding partitioning replication
	convention naming layout versioning licence license policy strategy pipeline orm migration composition inheritance injection singleton
	relational key-value namespace api sdk cli layer service store provider adapter wrapper proxy gateway opt-in opt-out canonical`)

var beforeInfinitive = NewSet(`need needs needed want wants wanted have has had try tried trying able going decided chose chosen choose opted agreed how way ways sure
	like prefer plan plans order used is was better easy easier hard harder possible us them it you users forgot remember not nice`)

// TakesInfinitive reports whether a "to" after these words is part of their
// verb, as in "decided to keep", and so opens no purpose.
func TakesInfinitive(before string) bool {
	before = strings.TrimRight(before, " ")
	return beforeInfinitive[before[strings.LastIndexByte(before, ' ')+1:]]
}
