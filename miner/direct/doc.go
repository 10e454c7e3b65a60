// Package direct reads a decision that a person logs directly, with `/adr new`
// or `adrbot new`, so that there is nothing to mine.
//
// [Parse] sorts free text or labelled lines into an [Input]. [Input.Candidate]
// works out what was chosen over what, and quotes the rest in the person's own
// words. On a pull request, [Complete] fills its gaps from the description.
package direct
