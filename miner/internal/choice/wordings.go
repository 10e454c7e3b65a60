package choice

import (
	"strings"

	"adrbot/internal/text/lazy"
)

// wording is one way to say that something was chosen. In its pattern NEW, OLD and
// TOPIC stand for phrases, and CLAUSE for a clause that ends with the winner.
type wording struct {
	form    Form
	cues    []string // one of these must occur; it spares running the pattern
	pattern func() *lazy.Pattern
}

var slots = strings.NewReplacer("NEW", `(?P<new>[^;—]+?)`, "OLD", `(?P<old>[^;—]+?)`, "TOPIC", `(?P<topic>[^;—]+?)`,
	"CLAUSE", `(?P<clause>[^;]+?)`, "END", `(?:[;—]|$)`,
	"MOVE", `\b(?:switch|migrat|mov|convert|port|chang|transition|swap|cut|rewr[io]t|upgrad)(?:e|es|s|ed|ped|ing|ping|ion|ten)?`,
	"SWITCH", `\b(?:switch|migrat|transition)(?:e|es|s|ed|ing)?`,
	"DROP", `\b(?P<verb>remov|drop|ditch|delet|deprecat|retir|abandon|eliminat|kill|sunset|revert|rip|get rid of|stop (?:using|supporting|shipping|bundling|publishing(?: to)?|vendoring)|(?:mov|migrat|switch)\w* (?:away from|off of|off))(?:e|es|s|ed|ped|ing|ping)?(?: out)?`,
	"PICK", `\b(?:cho(?:o?se|oses|sen|osing)|pick(?:s|ed)?|prefer(?:s|red)?|favou?r(?:s|ed)?|leverage|select(?:s|ed)|opt(?:s|ed)? (?:for|to use)|(?:went|go|going|stay|stayed|stick|sticking|stuck) with|settled on|standardi[sz]e[sd]? on|decided (?:on|to use))`)

func newWording(form Form, cues, pattern string) wording {
	return wording{form, strings.Split(cues, "|"), lazy.Regexp(slots.Replace(pattern))}
}

const (
	dropCues = "remov|drop|ditch|delet|deprecat|retir|abandon|eliminat|kill|sunset|revert|rip |rid of|stop |away from| off "
	pickCues = "cho|pick|leverage|prefer|favo|select|opt| with|settled|standardi|decided"
)

// wordings are tried in order, so the more specific come first.
var wordings = []wording{
	newWording(FormDropAndUse, " and replace", `^DROP OLD,? and replaces? (?:it |them )?(?:with|by) NEWEND`),
	newWording(FormReplace, " in ", `^(?:swap|switch)(?:s|es|ped|ed)? in NEW for OLDEND`),
	newWording(FormReplace, "replac|swap|substitut", `(?:\breplac(?:e|es|ed|ing)|(?:^swaps?|\bswapp(?:ed|ing))(?: out)?) (?:to )?OLD (?:with|by) NEWEND`),
	newWording(FormReplace, "replac", `\breplac(?:e|es|ed|ing) OLD with NEWEND`),
	newWording(FormReplace, "swap", `\bswap(?:s|ped|ping)?(?: out)? OLD for NEWEND`),
	newWording(FormReplace, "replaced|superseded", `^OLD (?:(?:is|was|are|were|been|has been) )?(?:replaced|superseded) (?:with|by) NEWEND`),
	newWording(FormDeprecate, "in favo", `\bdeprecat(?:e|es|ed|ing) OLD,? in favou?r of NEWEND`),
	newWording(FormInFavour, "in favo", `DROP OLD,? in favou?r of NEWEND`),
	newWording(FormInFavour, "in favo", `^OLD (?:(?:is|was|are|were) )?(?:rejected|dropped|removed|deprecated) in favou?r of NEWEND`),
	newWording(FormInFavour, "in favo", `^use NEW,? in favou?r of OLDEND`),
	newWording(FormMove, " from ", `\bmov(?:e|es|ed|ing) TOPIC from OLD to NEWEND`),
	newWording(FormFromTo, " from ", `MOVE (?:TOPIC )?(?:away )?from OLD (?:over )?to NEWEND`),
	newWording(FormFromTo, " from ", `SWITCH (?:back |over |TOPIC )?to NEW from OLDEND`),
	newWording(FormFromTo, " from ", `^(?:revert|return|go|move) (?:back )?to NEW from OLDEND`),
	newWording(FormFromTo, " from ", `^replace TOPIC from (?P<old>\S+) to (?P<new>\S+)$`),
	newWording(FormFromTo, "updat", `\bupdat(?:e|es|ed) (?P<topic>[^;—\d]+?) from (?P<old>[^;—\d]+?) to NEWEND`),
	newWording(FormFromTo, " of ", `^MOVE (?:all |the )?(?:usages?|uses?) of OLD (?:over )?to NEWEND`),
	newWording(FormFromTo, "update from", `^update from OLD to NEWEND`),
	newWording(FormOver, " over ", `PICK NEW,? over OLDEND`),
	newWording(FormOver, "prefer ", `^prefer (?P<new>\S+(?: \S+)?) to (?P<old>\S+(?: \S+)?)$`),
	newWording(FormInstead, "instead of|rather than", `^(?:so,? )?(?:instead of|rather than) OLD, (?P<clause>(?:we|i|this|it|the|let's|use)\b[^;]+?)END`),
	newWording(FormInstead, "instead of|rather than|in place of|as opposed to", `^CLAUSE,? (?:instead of|rather than|in place of|as opposed to) OLDEND`),
	newWording(FormReplace, "replac", `^(?:add|introduce|implement)(?:s|d|ed)? NEW,? (?:to replace|replacing|(?:that|which) replaces|as a replacement for) OLDEND`),
	newWording(FormReplace, "replac", `^CLAUSE,? (?:to replace|replacing|replaces|as a replacement for) OLDEND`),
	newWording(FormDropAndUse, dropCues, `DROP OLD(?:(?:,| and|, and|;) (?:we )?(?:use|uses|adopt|switch to|move to|rely on)| and used|,? (?:by )?using) NEWEND`),
	newWording(FormDropAndUse, dropCues, `DROP OLD,? and \w+ TOPIC (?:with|using|via) NEWEND`),
	newWording(FormNot, "not |never ", `^CLAUSE(?:,| —| –| --?|, and| and| but) (?:not|never) OLDEND`),
	newWording(FormOver, " over ", `^(?:use[sd]? |using |keep |kept )?(?P<new>(?:\S+ ){0,3}?\S+) over (?P<old>[^;—]+?)END`),
	newWording(FormRename, "renam", `^renam(?:e|es|ed) OLD (?:to|->|→|=>) NEWEND`),
	newWording(FormArrow, "->|→|=>", `^(?:MOVE (?:from )?)?(?P<old>\S+(?: \S+)?) ?(?:->|→|=>) ?(?P<new>\S+(?: \S+)?)$`),
	newWording(FormLicence, "licen", `^(?:re-?licen[sc]e|change (?:the )?licen[sc]e) (?:TOPIC )?(?:to|under|as) NEWEND`),
	newWording(FormSwitchTo, "switch|migrat|transition", `SWITCH (?:TOPIC )?(?:over |back )?to NEWEND`),
	newWording(FormSwitchTo, "revert", `^revert (?:back )?to NEWEND`),
	newWording(FormLayout, "split|extract|combin|merg|consolidat|mov", `^(?P<action>(?:split|extract|combine|merge|consolidate|move) TOPIC (?:in)?to (?:(?:its|their) own \w+|(?:a )?(?:separate|single|dedicated|standalone) \w+|another repo\w*|one(?: \w+)?|a monorepo))END`),
	newWording(FormDefault, "default", `^(?:change|switch) (?:the )?(?P<topic>(?:\S+ )?default(?: \S+){0,2}?) to NEWEND`),
	newWording(FormRegroup, " out of ", `^(?P<action>(?:split|extract|move) TOPIC out of [^;—]+?)END`),
	newWording(FormRegroup, " into ", `^(?P<action>(?:merge|fold|inline) TOPIC into [^;—]+?)END`),
	newWording(FormMoveTo, "mov|convert|port|chang", `^(?:move|convert|port|change)(?:s|d|ed)? (?:TOPIC )?(?:over |back )?to NEWEND`),
	newWording(FormRewrite, "rewr|reimplement", `\b(?:rewr[io]te|reimplement(?:ed)?) TOPIC (?:in|with|using|on|to use) NEWEND`),
	newWording(FormDefault, "default", `^(?:make|set|use) NEW (?:as )?the default(?: TOPIC)?END`),
	newWording(FormDefault, "default", `^default to NEWEND`),
	newWording(FormVendor, "vendor|fork", `(?:^|\bthat |\bwhich )(?P<verb>(?:un-?)?(?:vendor|fork))(?:s|ed)? NEWEND`),
	newWording(FormAdopt, "adopt|standardi", `\b(?:adopt(?:s|ed)?|standardi[sz]e[sd]? on) NEWEND`),
	newWording(FormPick, pickCues, `PICK NEWEND`),
	newWording(FormUse, "us", `^(?:we |always |now |only |start |go back to |we will |we'll )*(?:use[sd]?|using) NEWEND`),
	newWording(FormUse, "introduc", `^introduce NEWEND`),
	newWording(FormDefault, " by default", `^[\w-]+ (?:with|using|via|to) NEW by defaultEND`),
	newWording(FormDefault, " by default| opt-", `^(?P<action>(?:enable|disable|turn (?:on|off)|stop \w+ing) [^;—]+? by default|make [^;—]+? opt-(?:in|out))END`),
	newWording(FormOnly, "only", `^(?:go |ship |publish (?:as )?|make \S+ )?(?P<new>\S+)[- ]only$`),
	newWording(FormUse, "to use", `^(?:update|refactor|change|modify|rework|configure) TOPIC to use NEWEND`),
	newWording(FormRetire, dropCues, `^(?:we )?DROP OLDEND`),
	newWording(FormRetire, "replac|t use|longer us|avoid us", `^(?:(?P<verb>replac)e|(?:don't|do not|no longer) use|avoid using) OLDEND`),
}
