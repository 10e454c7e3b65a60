// Package interview holds the state of a conversation: a table of candidates, and
// what people have answered. It does no I/O, and is stored as JSON.
//
// Two things change a [Conversation]:
//
//   - [Conversation.Show] takes in what the miner found. Each candidate becomes
//     a [Row], which keeps its number for good.
//   - [Conversation.Apply] runs one command, such as accept or set. A command
//     that cannot be obeyed changes nothing, and its [Outcome] says why.
//
// Nothing is written here. [Conversation.Entries] lists what the answers call
// for, and [Conversation.Track] is told what became of each entry.
//
// A row is in one of these states:
//
//	open      it is in the table, and waits for an answer
//	aside     it is not proposed: only possible, a duplicate, in the ledger, or withdrawn
//	combined  it has become part of another row
//	answered  it calls for a record, a follow-up or a line in the ledger
//	merged    that has reached the default branch
package interview
