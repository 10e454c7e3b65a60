package miner

import (
	"adrbot/internal/adr"
	"adrbot/miner/direct"
)

// These names were released before package direct existed.
type (
	// Telling is [direct.Input].
	Telling = direct.Input
	// SeveralError is [direct.SeveralError].
	SeveralError = direct.SeveralError
)

// ReadTelling calls [direct.Parse].
func ReadTelling(text string) (Telling, error) { return direct.Parse(text) }

// Settle is the released name of [Miner.Reconcile].
func (m *Miner) Settle(found adr.Findings, log Log) (adr.Findings, error) {
	return m.Reconcile(found, log)
}

// Settle is the released name of [Watch.Reconcile].
func (w *Watch) Settle(found adr.Findings, log Log) (adr.Findings, error) {
	return w.Reconcile(found, log)
}
