package miner

import (
	"adrbot/internal/adr"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/tech"
)

// ClaimOf returns what a record says that it chose, and over what. It is empty
// for a record that states no choice.
func ClaimOf(r adr.Record) adr.Claim {
	stated, _ := claim.OfRecord(r)
	return stated
}

// ClaimIn reads the choice that a title or a sentence states, if any. It also
// returns the statement without ticket ids and prefixes such as "feat:".
func ClaimIn(statement string) (stated adr.Claim, bare string) {
	bare = choice.ParseTitle(statement).Text
	return choice.Read(bare).Claim(), bare
}

// Technology returns the one spelling of the technology that a lower-case word
// names, such as "kubernetes" for "k8s". It is empty for any other word.
func Technology(word string) string {
	if !tech.Known(word) {
		return ""
	}
	return tech.Canonical(word)
}
