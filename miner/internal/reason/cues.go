package reason

import (
	"strings"

	"adrbot/internal/text/lazy"
)

// cue is a kind of wording. It is matched in lower case, with code masked.
func cue(alternatives ...string) func() *lazy.Pattern {
	return lazy.Regexp(`\b(?:` + strings.Join(alternatives, "|") + `)\b`)
}

var (
	// fault says that something is wrong with a thing.
	fault = cue(
		`deprecated|unmaintained|abandoned|archived|discontinued|decommissioned|obsolete|outdated|stalled|stale|dead|end[- ]of[- ]life|eol|sunset\w*|maintenance mode|unsupported`,
		`no longer|not (?:actively |been |being |well |really |truly )*(?:maintained|supported|updated|needed|necessary|compatible|used|enough|ideal|great|a good|worth|possible|safe)`,
		`(?:does|do|did|ca|could|wo|is|are|was|has|have)(?:n't|n’t)|(?:does|do|did|can|could|will) ?not|(?:has|have|had|was|is) (?:no|never)|no way|lacks?|lacking|only (?:supports?|works?|allows?)|unable`,
		`slow\w*|heavy\w*|bloat\w*|overkill|overhead|expensive|costly|huge|too \w+|latenc\w+|bottleneck`,
		`bugs?|buggy|broken|breaks|broke|fail(?:s|ed|ing|ures?)|crash\w*|deadlocks?|leak\w*|races?|flak\w+|fragile|brittle|unreliable|unstable|vulnerab\w+|cves?|insecure|unsafe|incompatib\w+|conflicts?`,
		`problems?|problematic|(?:want|trying|like) to avoid`,
		`false positives|footguns?|boilerplate|verbose|inefficient|advisor(?:y|ies)|(?:caus|creat)\w+ issues|issues (?:with|when|in)`,
		`trouble|pain\w*|annoying|awkward|clunky|cumbersome|tedious|confus\w+|surprising|weird|hack\w*|workarounds?|error-prone|concern\w*|complain\w*`,
		`difficult|hard(?:er)? to|impossible|unnecessar\w+|redundant|complexity|complicated|burden|limited|limitations?|inconsisten\w+|ambiguous|experimental|forces?|forced|pulls in|hardcodes?|duplicat(?:es|ed|ion)`)
	// merit says that a thing is good.
	merit = cue(
		qualities, `faster|quicker|smaller|lighter|lightweight|simpler|easier|cleaner|clearer|safer|cheaper|better|nicer|superior|sensible|idiomatic|familiar|mature|battle-tested`,
		`(?:more|most) (?:\w+(?:ent|ant|ble|ive|ate|ust|ure|ern|ic|ful|ly|ard))|less \w+|fewer|(?:actively|well|better)[- ](?:maintained|supported|tested|documented)|out of the box|first-class|recommend(?:s|ed)|de facto|already (?:use|uses|using|depend on)|speed-?ups?`)
	// gain says what a change does for its makers.
	gain = cue(
		`allow(?:s|ing)?|lets|let us|letting|enabl(?:es|ing)|enable us|unblocks?|unlocks?|gives? us|helps?|means (?:that )?we|makes? (?:it|\w+(?: \w+){0,3}) (?:possible|easy|easier|simpler|faster)|brings? in`,
		`avoid(?:s|ing)?|prevents|eliminat(?:es|ing)|reduc(?:e|es|ing)|improv(?:e|es|ing)|simplif(?:y|ies)|speeds? up|saves|cuts|shrinks|removes the need|gets rid of|we can (?:now|then|also|more)`)
	// forecast only says how things will turn out.
	forecast = lazy.Regexp(`(?:\bwill|'ll|’ll|\bshould|\bought to|\bmight|\bmay|\bhopefully|\bexpected to) (?:\w+ly |also |now )*(?:be|get|run|feel|make|improve|speed|reduce|help|result|become|perform|build|load)\b`)
	// promise is the good that a forecast holds out.
	promise = cue(`\w+er|better|best|more|less|good|great|nice|fine|fast|easy|improve\w*|speed|help|reduce|well`)
	// logistics is about the making of a change, and not what it makes.
	logistics = cue(`(?:two|three|several|separate|single|one|multiple|this|the) commits?|rebased?|force-pushed`,
		`the (?:diff|review)|draft|(?:is|looks) (?:so |very |quite )?(?:big|large|huge|noisy)|merg(?:e|ed|ing) (?:this|it|now)`,
		`(?:ci|the build|tests?) (?:is|are|was|were) (?:red|failing)`)
	firstPerson = lazy.Regexp(`^(?:\w+, )?i\b`)
	// price says what is given up.
	price = cue(`trade-?offs?|downsides?|drawbacks?|at the (?:cost|expense|price) of|the (?:cost|catch|price)(?:,? though,?| of this)? is|disadvantages?|caveats?`,
		`we lose|this means (?:that )?(?:any|users|existing|all)|we give up|breaking changes?|this does (?:mean|introduce|require|add)|(?:it|this) does,? however`,
		`(?:will|now) (?:need|have) to|must now|now requires?|unfortunately,? this`)
	// former places a sentence in the time before the change.
	former = cue(`previously|currently|historically|originally|formerly|until now|up to now|so far|today|right now|at the moment|before this|used to|the (?:old|existing|current|previous|legacy)|our (?:old|existing|current|previous)|we(?:'ve| have) been|i(?:'ve| have) been`)
	// digression is work done on the side, left for later, or checked.
	digression = lazy.Regexp(`^(?:also|additionally|note|nb|p\.?s|btw|by the way|while (?:here|at it)|drive-by|another|separately|thanks|tested|verified|ran|all tests|see|let me know|feel free)\b|` +
		`\b(?:follow[- ]?ups?|in (?:a|the) (?:future|later|separate|next)|out of scope|todo|` + // left for later
		`(?:i|we)(?:'ve|'m|'re| have| am| are)? also (?:\w+ed|\w+ing|had|took|taken|made|use)|this (?:pr|change|commit|patch) also|` + // done on the side
		`tests? pass\w*|to review|reviewers?|(?:is|are) (?:kept|preserved|unchanged|retained)|remains? (?:unchanged|the same)|still works?|continues? to work|` + // under review, or unchanged
		`(?:is|was|were|are|been) (?:validated|verified|tested)|(?:so|have|has) (?:\w+ )?tests|i can confirm|preserves? .{0,60}behaviou?r)\b`)
	// concession opens or marks a sentence that admits a limit, reports progress
	// or goes into the mechanics. None of those says why.
	concession = lazy.Regexp(`^\(?(?:it(?:'s| is) worth|sadly|i know|admittedly|internally|in the process|in addition|only for|for example|for instance|if|error:|warning:|important|` +
		`(?:as )?part of|this is (?:part|step|(?:technically )?a breaking)|still|with this,? (?:\S+ ){1,2}no longer|we no longer use|` +
		`(?:this )?does(?: [_*]*not[_*]*|n't) (?:solve|fix|address)|this now|this does [a-z]{3,}e|the plan is|tests? (?:is|are)|most (?:of the )?changes|the (?:only )?exception)\b|` +
		`\b(?:i|we|you|this|it)(?:'ll| will| can)? still\b|\bbe (?:\w+ly )?preserved\b|\bwill continue to\b|\b(?:might|may|could) also\b|\bdo not merge\b|` +
		`^(?:this|these|the) (?:(?:is an? \w+ )?(?:pr|changes?|patch|commit) (?:that )?)(?:should|does|do|will)(?: not|n't) (?:affect|touch|impact|break)\b`)
	// history says why what lost was once chosen.
	history = cue(`(?:we|i) (?:started|began) (?:to use|using)|(?:was|were) (?:\w+ )?(?:added|introduced|chosen|motivated|created|meant|intended)|(?:we|i) (?:originally|initially) \w+|when we (?:added|introduced|first|originally|initially)|(?:motivation|reason) for (?:\S+ ){1,3}was|as originally`)
	// turn shows that a sentence about the past goes on to argue.
	turn = cue(`but|however|never|invalid|wrong`)
	// goal opens a sentence that states the change's purpose.
	goal = lazy.Regexp(`^(?:(?:the|our|my) )?(?:main |primary )?(?:goal|aim|intent|intention|motivation|reason|purpose)(?: \w+){0,4} (?:is|was) \w|^(?:this is |it is |it's |(?:this|these|the) (?:changes?|pr) (?:is|are) )?(?:needed|required|necessary) (?:to|for|by)\b`)
	// bareLink is a sentence that is only a link or a reference, perhaps labelled.
	bareLink = lazy.Regexp(`^(?:\w+:\s+)?(?:\[[^\]]*\]\([^)]*\)|#\d+|https?://\S+)\W*$`)
	// doubt opens a guess at a cause, which its author does not stand behind.
	doubt = lazy.Regexp(`^(?:(?:i|we)(?:.m|.re| am| are| was| were)? )?(?:not (?:\w+ )?sure|unsure|(?:have )?no idea|(?:do not|don.t) know) (?:if|whether|why)\b`)
	// commitLine is the title of a commit, in the list that a squash leaves behind.
	commitLine = lazy.Regexp(`^(?:\[[^\]]*\] ?)*(?:feat|enhancement|fix|chore|docs|test|refactor|style|ci|build|perf|wip)(?:\([^)]*\))?!?: `)
	// announcement opens a sentence that says what the change does.
	announcement = lazy.Regexp(`^(?:(?:so|now|instead|therefore|thus|hence|here),? |(?:in|with|after) (?:this|these) \w+,? )*` +
		`(?:(?:this|these|the) (?:pr|pull request|changes?|commit|patch|cl|diff)\b|let's |` +
		`(?:we|i)(?:'ve|'re| have| are| will|'ll)? (?:now|instead|chose|chosen|decided|opted|settled|went|switch|mov|replac|going to))|` +
		`^to (?:address|fix|solve|resolve) (?:this|that|these|those)(?: \w+)?,? (?:we|i|this)\b|` +
		`^instead\b|^this (?:swaps|replaces|switches|moves|migrates|removes|drops|adds|changes|converts|introduces|uses|updates)\b`)
	// pointsBack opens a sentence whose subject is the change, or what was just named.
	pointsBack = lazy.Regexp(`^(?:(?:but|and|however|so|plus|unfortunately),? )?(?:this|that|it|it's|it’s|they|these|doing (?:so|this)|we|i)\b`)
)
