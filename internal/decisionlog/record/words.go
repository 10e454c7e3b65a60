package record

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
)

// Topic is what a heading or a label announces.
type Topic uint8

// The topics. The zero Topic is that of any other heading or label.
const (
	unknown Topic = iota
	OnTitle
	OnStatus
	OnDate
	OnCreated // a date, when the record gives no better one
	OnSupersedes
	OnSupersededBy
	OnMetadata
	OnHistory
	OnContext
	OnDecision
	OnRationale
	OnAlternatives
	OnConsequences
	OnEvidence
	OnFollowUp
)

// isArgument reports whether a topic is part of a record's argument.
func (t Topic) isArgument() bool { return t >= OnContext && t <= OnConsequences }

const decisionList = "decision,entscheidung,decisión,decisão,décision,decisione,besluit,beslut,decyzja,решение,決定,決定事項,決定内容,决策,决定,결정"

var decisionWords = byWord(map[bool]string{true: decisionList})

var topics = byWord(map[Topic]string{
	OnTitle: "title,titel,titre,título,titulo,titolo,タイトル,标题,название",
	OnStatus: "status,state,statut,état,estado,estatus,stato,situação,stan,tila,durum,статус,ステータス,状態,状态,狀態,상태," +
		"decision status,adr status,current status,status of the decision",
	OnDate: "date,datum,fecha,data,dato,tarih,дата,日付,日期,決定日,날짜,decided,decided on,decided at,date decided,decision date," +
		"date of decision,date accepted,accepted on,accepted date,approved on,date approved,entscheidungsdatum,date de décision,fecha de decisión",
	OnCreated: "created,created on,created at,creation date,date created,date documented,date proposed,proposed on,start date,pub date,publish date,published at,erstellt,作成日",
	OnSupersedes: "supersedes,supercedes,replaces,obsoletes,ersetzt,remplace,reemplaza,reemplaza a,sustituye a,substitui," +
		"sostituisce,vervangt,заменяет,置き換え対象,取代,대체 대상",
	OnSupersededBy: "superseded by,superceded by,supersededby,replaced by,obsoleted by,ersetzt durch,abgelöst durch,remplacé par,remplacée par," +
		"reemplazado por,reemplazada por,sustituido por,sustituida por,substituído por,substituída por",
	OnMetadata: "metadata,meta,meta data,metadaten,metadatos,header,info,information,document information,document control,properties,メタデータ",
	OnHistory:  "changelog,change log,history,change history,revision history,status history,revisions",
	OnContext: "context,background,problem,problem statement,context and problem statement,motivation,issue,situation,decision drivers," +
		"kontext,hintergrund,problemstellung,contexto,contexte,contesto,problema,problème,контекст,コンテキスト,背景,背景と課題,文脈,上下文,배경,맥락",
	OnDecision:  decisionList + ",decisions,decision outcome,outcome,resolution,proposal,solution,proposed solution,design,what,chosen option",
	OnRationale: "rationale,why,reason,reasons,reasoning,justification,begründung,justificación,justificativa,обоснование,理由,根拠,決め手",
	OnAlternatives: "alternatives,alternative,alternatives considered,considered alternatives,options,considered options,options considered," +
		"rejected alternatives,alternatives rejected,rejected options,alternative approaches,other options,alternativen,optionen,betrachtete alternativen," +
		"alternatieven,alternativas,opciones,opções,альтернативы,代替案,選択肢,検討した選択肢,备选方案,대안",
	OnConsequences: "consequences,consequence,implications,impact,trade offs,tradeoffs,positive consequences,negative consequences," +
		"konsequenzen,auswirkungen,folgen,consecuencias,consequências,conséquences,conseguenze,gevolgen,последствия,帰結,影響,結果,后果,影响,결과",
	OnEvidence: "evidence,belege,evidencia,evidencias,evidência,evidências,preuves,evidenze,bewijs,источники,出典,证据,증거",
	OnFollowUp: "follow up,follow ups,followup,followups",
})

var statuses = byWord(map[adr.Status]string{
	adr.Accepted: "accepted,approved,implemented,active,adopted,decided,agreed,final,done,completed,ratified,merged,confirmed,in force,in effect,in use,effective,signed off,akzeptiert,angenommen,aktiv,umgesetzt,beschlossen," +
		"aceptada,aceptado,aprobada,aprobado,aceito,aceita,aprovado,aprovada,accepté,acceptée,adopté,adoptée,approuvé,validé,accettato,accettata,geaccepteerd," +
		"принято,принят,承認,承認済み,承認済,採用,採択,受理,決定,已接受,已采纳,승인,승인됨,채택",
	adr.Proposed: "proposed,proposal,draft,pending,review,in review,under review,rfc,under discussion,in discussion," +
		"work in progress,wip,under consideration,for review,for discussion,ready for review,needs review,awaiting approval,awaiting review," +
		"not yet accepted,not yet decided,undecided,final draft,active discussion,request for comments,submitted,suggested,vorgeschlagen,vorschlag,entwurf," +
		"propuesta,propuesto,borrador,proposto,proposta,rascunho,proposé,proposée,brouillon,voorgesteld,предложено,提案,提案中,提案済み,草案,提议,제안",
	adr.Deprecated: "deprecated,obsolete,retired,outdated,discontinued,no longer valid,no longer applies,no longer applicable,no longer relevant,no longer in use," +
		"veraltet,obsoleto,obsoleta,déprécié,dépréciée,obsolète,deprecado,descontinuado,verouderd,устарело,非推奨,廃止,已弃用,폐기됨",
	adr.Superseded: "superseded,superceded,superseeded,fully superseded,replaced,obsoleted,ersetzt,abgelöst,reemplazada,reemplazado,sustituida,sustituido,superada,superado," +
		"substituído,substituída,remplacé,remplacée,sostituito,vervangen,заменено,置換,置換済み,置き換え,已取代,대체됨",
	adr.Rejected: "rejected,declined,not accepted,not approved,not adopted,refused,denied,abgelehnt,verworfen,rechazada,rechazado,rejeitado,rejeitada,rejeté,rejetée,refusé,rifiutato,отклонено,却下,不採用,已拒绝",
	adr.OtherStatus: "withdrawn,reverted,provisional,on hold,tbd,placeholder,partially,partly,abandoned,deferred,postponed,cancelled,in progress,experimental," +
		"superseded in part,superseded partially,superseded partly",
})

// recordWords are what people put before a record's number.
var recordWords = byWord(map[bool]string{true: "adr,adrs,madr,adl,ad,dr,d,dec,decision,record,rfc,rfd,edr,tdr,sdr,pdr"})

func byWord[K comparable](lists map[K]string) map[string]K {
	index := map[string]K{}
	for key, list := range lists {
		for word := range strings.SplitSeq(list, ",") {
			index[word] = key
		}
	}
	return index
}

// longestKey is the most bytes that a heading or a label of known topic takes.
const longestKey = 64

// fold reduces text to lower-case words, so that "2. **Follow-up:**" is "follow up".
func fold(text string) string {
	var room [longestKey]byte
	return string(appendFolded(room[:0], text))
}

// lookUp finds a text's folded words in a list. It allocates nothing for a short text.
func lookUp[T any](list map[string]T, text string) T {
	var room [longestKey]byte
	return list[string(appendFolded(room[:0], text))]
}

func appendFolded(words []byte, text string) []byte {
	gap := false
	for _, r := range text {
		isASCII := r < utf8.RuneSelf
		if isASCII && !isLetter(byte(r)) || !isASCII && !unicode.IsLetter(r) {
			gap = len(words) > 0
			continue
		}
		if gap {
			words, gap = append(words, ' '), false
		}
		if isASCII {
			words = append(words, byte(r)|0x20)
		} else {
			words = utf8.AppendRune(words, unicode.ToLower(r))
		}
	}
	return words
}

// LabelTopic reads a label. One in two languages, "Estado (Status)", goes by the first.
func LabelTopic(label string) Topic {
	label = undecorated(label)
	if len(label) > longestKey {
		return unknown
	}
	if t := lookUp(topics, label); t != unknown {
		return t
	}
	if words := spaced(label); words != label && lookUp(topics, words) != unknown {
		return lookUp(topics, words)
	}
	if i := strings.IndexAny(label, "(/（{["); i > 0 {
		return lookUp(topics, label[:i])
	}
	return unknown
}

// spaced separates the words of a key in camel case, such as "createdAt".
func spaced(key string) string {
	for i := len(key) - 1; i > 0; i-- {
		opensWord := 'A' <= key[i] && key[i] <= 'Z' && 'a' <= key[i-1] && key[i-1] <= 'z'
		if opensWord {
			key = key[:i] + " " + key[i:]
		}
	}
	return key
}

// HeadingTopic also reads a longer heading by its first words, as in
// "Consequences for operators" and "Decision drivers and constraints".
func HeadingTopic(text string) Topic {
	if t := LabelTopic(text); t != unknown {
		return t
	}
	text = undecorated(text)
	first, _, _ := strings.Cut(fold(text), " ")
	t := topics[first]
	if !t.isArgument() || ordinaryWords[first] {
		return unknown
	}
	// In "Decision drivers" the second word names the topic. In "Decision: drivers" it does not.
	if m := compound().FindStringSubmatch(text); m != nil && t == OnDecision {
		if named, known := ofDecision[fold(m[1])]; known {
			return named
		}
	}
	return t
}

// compound matches a heading's first two words, where no sign parts them.
var compound = lazy.Regexp(`^[^\pL]*\pL+(?:[ \x{a0}]+|-)(\pL+)`)

// ofDecision holds the words that follow "Decision" in a heading about something else.
var ofDecision = byWord(map[Topic]string{
	unknown:        "maker,makers,making,owner,owners,authority,participants,process,history,date,status,matrix,tree",
	OnContext:      "driver,drivers,criteria,factors,forces,constraints,context,background",
	OnRationale:    "rationale,reasons,reasoning,justification",
	OnAlternatives: "options,alternatives",
	OnConsequences: "consequences,implications,impact",
})

// decoration matches what stands in a heading or a label and is none of its words: a
// comment, a tag, an anchor, or the name of an emoji.
var decoration = lazy.Regexp(`<!--.*?-->|\{/\*.*?\*/\}|</?[a-z][^<>]*>|\{#[^{}]*\}|\[\[[^\[\]]*\]\]|^:[a-z_]+: | :[a-z_]+:$`)

// undecorated leaves a text whole if it has no other words, as a template's "<title>" has not.
func undecorated(text string) string {
	if !strings.ContainsAny(text, "<{[:") {
		return text
	}
	if bare := decoration().ReplaceAllString(clip(text), ""); strings.ContainsFunc(bare, unicode.IsLetter) {
		return bare
	}
	return text
}

// StatusOf reads a status value.
func StatusOf(value string) adr.Status { return classify(value) }

// ordinaryWords name a section only when they stand alone.
var ordinaryWords = byWord(map[bool]string{true: "what,design,issue,solution,impact,proposal,resolution,outcome,reason"})
