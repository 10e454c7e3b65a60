package interview

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/text/prose"
)

// MaxLettered is the most sentences that a row offers once a person has
// pointed at its source: twice through the alphabet.
const MaxLettered = 2 * command.Alphabet

// Suggest answers a `why` that only points at the source. It adds the source's
// sentences to those that the row offers for `pick`.
func (c *Conversation) Suggest(r *Row, source Description) (Outcome, error) {
	if err := checkUsable(r, command.Pick); err != nil {
		return Outcome{}, err
	}
	if r.Found.Kind == adr.FollowUp {
		return Outcome{}, Refuse("Row %d is a follow-up, which needs no reason. %s logs it.", r.Number, Example(command.Accept, r.Number))
	}
	letters := r.letter(source.sentences())
	if len(letters) == 0 {
		return Outcome{}, Refuse("A record needs the reason itself, and I found no sentence there that I could quote. Send %s, or %s.",
			Example(command.Why, r.Number), Example(command.DontRemember, r.Number))
	}
	r.Asked = true
	return Outcome{Verb: command.Why, Rows: []int{r.Number}, Suggests: true, Letters: letters}, nil
}

// letter gives sentences letters that rise in their order, and returns the indexes to list.
// An earlier letter always keeps its meaning. Where it names only a part of a sentence,
// or would stand out of order, the sentence gets a second one and is listed under that.
func (r *Row) letter(sentences []adr.Quote) []int {
	var texts []string
	for _, reason := range r.Lettered() {
		texts = append(texts, bareText(reason.Quote.Text()))
	}
	var listed []int
	next := 0
	for _, sentence := range sentences {
		text := bareText(sentence.Text())
		if slices.ContainsFunc(listed, func(i int) bool { return texts[i] == text }) {
			continue
		}
		if !slices.Contains(texts[next:], text) {
			if len(texts) >= MaxLettered {
				break
			}
			texts, r.Sentences = append(texts, text), append(r.Sentences, sentence)
		}
		at := next + slices.Index(texts[next:], text)
		listed, next = append(listed, at), at+1
	}
	for i, text := range texts { // those from elsewhere, such as a review
		overlaps := func(j int) bool { return strings.Contains(texts[j], text) || strings.Contains(text, texts[j]) }
		if !slices.ContainsFunc(listed, overlaps) {
			listed = append(listed, i)
		}
	}
	slices.Sort(listed)
	return listed
}

// bareText puts a text on one line, without its closing mark.
func bareText(text string) string { return strings.TrimRight(prose.Flatten(text), ".!") }
