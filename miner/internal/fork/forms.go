package fork

import (
	"strings"

	"adrbot/internal/text/lazy"
)

// form is one way to say that something was chosen. In its pattern NEW, OLD and
// TOPIC stand for phrases, and CLAUSE for a clause that ends with the winner.
type form struct {
	name    string
	cues    []string // one of these must occur; it spares running the pattern
	pattern func() *lazy.Pattern
}

var slots = strings.NewReplacer("NEW", `(?P<new>[^;—]+?)`, "OLD", `(?P<old>[^;—]+?)`, "TOPIC", `(?P<topic>[^;—]+?)`,
	"CLAUSE", `(?P<clause>[^;]+?)`, "END", `(?:[;—]|$)`,
	"MOVE", `\b(?:switch|migrat|mov|convert|port|chang|transition|swap|cut|rewr[io]t|upgrad)(?:e|es|s|ed|ped|ing|ping|ion|ten)?`,
	"SWITCH", `\b(?:switch|migrat|transition)(?:e|es|s|ed|ing)?`,
	"DROP", `\b(?P<verb>remov|drop|ditch|delet|deprecat|retir|abandon|eliminat|kill|sunset|revert|rip|get rid of|stop (?:using|supporting|shipping|bundling|publishing(?: to)?|vendoring)|(?:mov|migrat|switch)\w* (?:away from|off of|off))(?:e|es|s|ed|ped|ing|ping)?(?: out)?`,
	"PICK", `\b(?:cho(?:o?se|oses|sen|osing)|pick(?:s|ed)?|prefer(?:s|red)?|favou?r(?:s|ed)?|leverage|select(?:s|ed)|opt(?:s|ed)? (?:for|to use)|(?:went|go|going|stay|stayed|stick|sticking|stuck) with|settled on|standardi[sz]e[sd]? on|decided (?:on|to use))`)

func newForm(name, cues, pattern string) form {
	return form{name, strings.Split(cues, "|"), lazy.Regexp(slots.Replace(pattern))}
}

const (
	moveCues = "switch|migrat|mov|convert|port|chang|transition|swap|cut|rewr|upgrad"
	dropCues = "remov|drop|ditch|delet|deprecat|retir|abandon|eliminat|kill|sunset|revert|rip |rid of|stop |away from| off "
	pickCues = "cho|pick|leverage|prefer|favo|select|opt| with|settled|standardi|decided"
)

// forms are tried in order, so the more telling come first.
var forms = []form{
	newForm("replace", " in ", `^(?:swap|switch)(?:s|es|ped|ed)? in NEW for OLDEND`),
	newForm("replace", "replac|swap|substitut", `(?:\breplac(?:e|es|ed|ing)|(?:^swaps?|\bswapp(?:ed|ing))(?: out)?) OLD (?:with|by) NEWEND`),
	newForm("replace", "replac", `\breplac(?:e|es|ed|ing) OLD with NEWEND`),
	newForm("replace", "swap", `\bswap(?:s|ped|ping)?(?: out)? OLD for NEWEND`),
	newForm("replace", "replaced|superseded", `^OLD (?:(?:is|was|are|were|been|has been) )?(?:replaced|superseded) (?:with|by) NEWEND`),
	newForm("deprecate", "in favo", `\bdeprecat(?:e|es|ed|ing) OLD,? in favou?r of NEWEND`),
	newForm("in-favour", "in favo", `DROP OLD,? in favou?r of NEWEND`),
	newForm("in-favour", "in favo", `^OLD (?:(?:is|was|are|were) )?(?:rejected|dropped|removed|deprecated) in favou?r of NEWEND`),
	newForm("in-favour", "in favo", `^use NEW,? in favou?r of OLDEND`),
	newForm("move", " from ", `\bmov(?:e|es|ed|ing) TOPIC from OLD to NEWEND`),
	newForm("from-to", " from ", `MOVE (?:TOPIC )?(?:away )?from OLD (?:over )?to NEWEND`),
	newForm("from-to", " from ", `SWITCH (?:TOPIC )?to NEW from OLDEND`),
	newForm("from-to", "update from", `^update from OLD to NEWEND`),
	newForm("over", " over ", `PICK NEW,? over OLDEND`),
	newForm("instead", "instead of|rather than", `^(?:so,? )?(?:instead of|rather than) OLD, (?P<clause>(?:we|i|this|it|the|let's|use)\b[^;]+?)END`),
	newForm("instead", "instead of|rather than|in place of|as opposed to", `^CLAUSE,? (?:instead of|rather than|in place of|as opposed to) OLDEND`),
	newForm("replace", "replac", `^(?:add|introduce|implement)(?:s|d|ed)? NEW,? (?:to replace|replacing|(?:that|which) replaces|as a replacement for) OLDEND`),
	newForm("replace", "replac", `^CLAUSE,? (?:to replace|replacing|replaces|as a replacement for) OLDEND`),
	newForm("drop-and-use", dropCues, `DROP OLD(?:(?:,| and|, and|;) (?:we )?(?:use|uses|adopt|switch to|move to|rely on)| and used|,? (?:by )?using) NEWEND`),
	newForm("drop-and-use", dropCues, `DROP OLD,? and \w+ TOPIC (?:with|using|via) NEWEND`),
	newForm("not", "not |never ", `^CLAUSE(?:,| —| –| --?|, and| and| but) (?:not|never) OLDEND`),
	newForm("over", " over ", `^(?:use[sd]? |using |keep |kept )?(?P<new>(?:\S+ ){0,3}?\S+) over (?P<old>[^;—]+?)END`),
	newForm("rename", "renam", `^renam(?:e|es|ed) OLD (?:to|->|→|=>) NEWEND`),
	newForm("arrow", "->|→|=>", `^(?:MOVE )?(?P<old>\S+(?: \S+)?) ?(?:->|→|=>) ?(?P<new>\S+(?: \S+)?)$`),
	newForm("licence", "licen", `^(?:re-?licen[sc]e|change (?:the )?licen[sc]e) (?:TOPIC )?(?:to|under|as) NEWEND`),
	newForm("switch-to", "switch|migrat|transition", `SWITCH (?:TOPIC )?(?:over |back )?to NEWEND`),
	newForm("layout", "split|extract|combin|merg|consolidat|mov", `^(?P<action>(?:split|extract|combine|merge|consolidate|move) TOPIC (?:in)?to (?:(?:its|their) own \w+|(?:a )?(?:separate|single|dedicated|standalone) \w+|another repo\w*|one(?: \w+)?|a monorepo))END`),
	newForm("default", "default", `^(?:change|switch) (?:the )?(?P<topic>(?:\S+ )?default(?: \S+){0,2}?) to NEWEND`),
	newForm("regroup", " out of ", `^(?P<action>(?:split|extract|move) TOPIC out of [^;—]+?)END`),
	newForm("regroup", " into ", `^(?P<action>(?:merge|fold|inline) TOPIC into [^;—]+?)END`),
	newForm("move-to", "mov|convert|port|chang", `^(?:move|convert|port|change)(?:s|d|ed)? (?:TOPIC )?(?:over |back )?to NEWEND`),
	newForm("rewrite", "rewr|reimplement", `\b(?:rewr[io]te|reimplement(?:ed)?) TOPIC (?:in|with|using|on|to use) NEWEND`),
	newForm("default", "default", `^(?:make|set|use) NEW (?:as )?the default(?: TOPIC)?END`),
	newForm("default", "default", `^default to NEWEND`),
	newForm("vendor", "vendor|fork", `(?:^|\bthat |\bwhich )(?P<verb>(?:un-?)?(?:vendor|fork))(?:s|ed)? NEWEND`),
	newForm("adopt", "adopt|standardi", `\b(?:adopt(?:s|ed)?|standardi[sz]e[sd]? on) NEWEND`),
	newForm("pick", pickCues, `PICK NEWEND`),
	newForm("use", "us", `^(?:we |always |now |only |start |go back to |we will |we'll )*(?:use[sd]?|using) NEWEND`),
	newForm("use", "introduc", `^introduce NEWEND`),
	newForm("default", " by default", `^[\w-]+ (?:with|using|via|to) NEW by defaultEND`),
	newForm("default", " by default| opt-", `^(?P<action>(?:enable|disable|turn (?:on|off)|stop \w+ing) [^;—]+? by default|make [^;—]+? opt-(?:in|out))END`),
	newForm("only", "only", `^(?:go |ship |publish (?:as )?|make \S+ )?(?P<new>\S+)[- ]only$`),
	newForm("use", "to use", `^(?:update|refactor|change|modify|rework|configure) TOPIC to use NEWEND`),
	newForm("retire", dropCues, `^(?:we )?DROP OLDEND`),
	newForm("retire", "replac|t use|longer us|avoid us", `^(?:(?P<verb>replac)e|(?:don't|do not|no longer) use|avoid using) OLDEND`),
}
