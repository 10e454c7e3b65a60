// Package command is the grammar of /adr comments. [Parse] finds the commands in
// a comment. [Guesses] reads a comment that has none and may still be meant for
// adrbot. Neither knows anything about a conversation.
//
// To add a command:
//
//  1. Add its verb and its spec to verbs.go. The parser, the help and the
//     permissions all follow from that list.
//  2. Handle it. If it only changes the table, add a case to Conversation.Apply
//     in package interview. If it needs the repository, add one to package dialog.
//
// Tests fail until the command is handled and has a row in docs/commands.md.
package command
