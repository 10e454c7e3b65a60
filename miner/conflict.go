package miner

import (
	"adrbot/internal/adr"
	"adrbot/miner/internal/reconcile"
)

// Conflict is two standing records that contradict each other.
type Conflict = reconcile.Conflict

// Conflicts compares the records of one log with each other.
func Conflicts(records []adr.Record) []Conflict { return reconcile.Conflicts(records) }
