package miner

import "adrbot/miner/direct"

// These names were released before package direct existed.
type (
	// Telling is [direct.Input].
	Telling = direct.Input
	// SeveralError is [direct.SeveralError].
	SeveralError = direct.SeveralError
)

// ReadTelling calls [direct.Parse].
func ReadTelling(text string) (Telling, error) { return direct.Parse(text) }
