package adopt

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/render/internal/layout"
)

// language holds the words that adrbot may have to add to a log, in the order
// of addedFields and then of addedStatuses.
type language []string

var (
	addedFields = []layout.Field{
		layout.Decision, layout.Context, layout.Alternatives, layout.Consequences, layout.Evidence,
		layout.Status, layout.Date, layout.Supersedes,
	}
	addedStatuses = []adr.Status{adr.Accepted, adr.Proposed, adr.Deprecated, adr.Superseded}

	english   = newLanguage("Decision,Context,Alternatives considered,Consequences,Evidence,Status,Date,Supersedes,accepted,proposed,deprecated,superseded")
	languages = []language{
		newLanguage("Entscheidung,Kontext,Betrachtete Alternativen,Konsequenzen,Belege,Status,Datum,Ersetzt,akzeptiert,vorgeschlagen,veraltet,ersetzt"),
		newLanguage("Decisión,Contexto,Alternativas consideradas,Consecuencias,Evidencia,Estado,Fecha,Reemplaza a,aceptada,propuesta,obsoleta,reemplazada"),
		newLanguage("Decisão,Contexto,Alternativas consideradas,Consequências,Evidências,Status,Data,Substitui,aceito,proposto,obsoleto,substituído"),
		newLanguage("Décision,Contexte,Alternatives envisagées,Conséquences,Preuves,Statut,Date,Remplace,accepté,proposé,obsolète,remplacé"),
		newLanguage("Decisione,Contesto,Alternative considerate,Conseguenze,Evidenze,Stato,Data,Sostituisce,accettato,proposto,obsoleto,sostituito"),
		newLanguage("Besluit,Context,Alternatieven,Gevolgen,Bewijs,Status,Datum,Vervangt,geaccepteerd,voorgesteld,verouderd,vervangen"),
		newLanguage("Решение,Контекст,Альтернативы,Последствия,Источники,Статус,Дата,Заменяет,принято,предложено,устарело,заменено"),
		newLanguage("決定,背景,検討した選択肢,影響,出典,ステータス,日付,置き換え対象,承認,提案中,非推奨,置換済み"),
		newLanguage("决策,背景,备选方案,后果,证据,状态,日期,取代,已接受,提议,已弃用,已取代"),
		newLanguage("결정,배경,대안,결과,증거,상태,날짜,대체 대상,승인됨,제안,폐기됨,대체됨"),
	}
)

func newLanguage(words string) language { return strings.Split(words, ",") }

// languageOf tells a page's language by its heading for the decision.
func languageOf(p *page) language {
	for _, l := range languages {
		if slices.ContainsFunc(p.sections, func(s section) bool { return s.role == layout.Decision && l.names(layout.Decision, s.heading) }) {
			return l
		}
	}
	return english
}

// names reports whether a heading is the language's word for a field.
func (l language) names(field layout.Field, heading string) bool {
	key, word := layout.Key(heading), layout.Key(l[slices.Index(addedFields, field)])
	return key == word || strings.HasPrefix(key, word+"-") || strings.HasSuffix(key, "-"+word)
}

// word is the heading or label of a field.
func (l language) word(field layout.Field) string { return l[slices.Index(addedFields, field)] }

// status is the word for a status.
func (l language) status(status adr.Status) string {
	return l[len(addedFields)+slices.Index(addedStatuses, status)]
}
